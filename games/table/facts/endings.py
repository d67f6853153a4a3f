"""How a table ends a game that its rules have not ended."""

from enum import StrEnum

from games.table.facts.base import TableFact
from games.table.state import (
    TableState,
)


class Ending(StrEnum):
    VOTE = "vote"
    ALL_GONE = "all_gone"
    ONLY_CPUS = "only_cpus"
    LONG_PAUSE = "long_pause"
    OUT_OF_TIME = "out_of_time"
    MODERATOR = "moderator"


class CalledOff(TableFact, frozen=True, tag="table_called_off"):
    """Why the game is about to be settled on the scores as they stand."""

    why: Ending


class Cleared(TableFact, frozen=True, tag="table_cleared"):
    """The game is over, so nothing is timed any more."""

    def apply(self, state: TableState) -> None:
        state.clocks, state.saved, state.kept = {}, {}, {}
        state.vote = state.pause = state.hold = state.bidding = state.ends_at = None
        state.waiting_since = None
