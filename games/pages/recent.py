"""A table's last few moves, each read and filtered once however many versions show it."""

from collections.abc import Sequence

from games.actions import history
from games.models import Table
from games.table.engine import Entry
from games.table.view import Seen, seen

RECENT_MOVES = 14


class RecentMoves:
    def __init__(self, table: Table, played: Sequence[Entry], last: "RecentMoves | None") -> None:
        """`played` is the end of the log, as far as it is at hand."""
        self._ruleset = table.ruleset
        known = dict(enumerate(played, table.version - len(played) + 1))
        known |= last._entries if last else {}
        numbers = range(table.version, max(0, table.version - RECENT_MOVES), -1)
        if missing := [number for number in numbers if number not in known]:
            known.update(history.entries(table, missing[-1] - 1, missing[0]))
        self._entries: dict[int, Entry] = {number: known[number] for number in numbers}
        self._seen: dict[int | None, dict[int, Seen]] = dict(last._seen) if last else {}

    def seen_by(self, viewer: int | None) -> dict[int, Seen]:
        """By number, newest first."""
        known = self._seen.get(viewer, {})
        self._seen[viewer] = {
            number: known.get(number) or seen(self._ruleset, entry, viewer)
            for number, entry in self._entries.items()
        }
        return self._seen[viewer]
