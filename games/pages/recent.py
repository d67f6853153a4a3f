"""A table's last few moves, each read and filtered once however many versions show it."""

from collections.abc import Sequence

from games.actions import history
from games.models import Table
from games.pages.passage import Passage, passages
from games.table.engine import Entry
from games.table.view import Seen, seen

RECENT_MOVES = 14
LOG_MOVES = 32
"""The log reads further back, since a line of it is several moves."""


class RecentMoves:
    def __init__(self, table: Table, played: Sequence[Entry], last: "RecentMoves | None") -> None:
        """`played` is the end of the log, as far as it is at hand."""
        self._ruleset = table.ruleset
        known = dict(enumerate(played, table.version - len(played) + 1))
        known |= last._entries if last else {}
        numbers = range(table.version, max(0, table.version - LOG_MOVES), -1)
        if missing := [number for number in numbers if number not in known]:
            known.update(history.entries(table, missing[-1] - 1, missing[0]))
        self._entries: dict[int, Entry] = {at: known[at] for at in numbers if at in known}
        # A gap in a damaged log must not close the table, which plays on from its snapshot.
        self._numbers = list(self._entries)
        self._seen: dict[int | None, dict[int, Seen]] = dict(last._seen) if last else {}
        self._passages: dict[tuple[int, int], Passage] = last._passages if last else {}
        self._shown: list[Passage] | None = None

    def seen_by(self, viewer: int | None) -> dict[int, Seen]:
        """By number, newest first."""
        moves = self._read(viewer)
        return {number: moves[number] for number in self._numbers[:RECENT_MOVES]}

    def passages(self) -> list[Passage]:
        """The public's, newest first. The oldest is left out if its start may have been cut off."""
        if self._shown is None:
            found = passages(self._ruleset, self._read(None), self._passages)
            self._passages = {one.span: one for one in found}
            self._shown = found if 1 in self._numbers else found[:-1] or found
        return self._shown

    def _read(self, viewer: int | None) -> dict[int, Seen]:
        known = self._seen.get(viewer, {})
        if self._numbers and self._numbers[0] not in known:
            self._seen[viewer] = known = {
                number: known.get(number) or seen(self._ruleset, self._entries[number], viewer)
                for number in self._numbers[: LOG_MOVES if viewer is None else RECENT_MOVES]
            }
        return known
