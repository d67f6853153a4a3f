"""What every fact of a table has."""

from games.rulesets.base import Fact
from games.table.state import (
    TableState,
)


class TableFact(Fact, frozen=True, omit_defaults=True):
    def apply(self, state: TableState) -> None:
        """Facts that only explain something change nothing."""
