"""The scenes that replays and recaps are drawn from."""

from collections.abc import Mapping, Sequence
from copy import copy

from django.utils.translation import get_language

from games.models import Seat, Table
from games.pages.scene import Scene, Visit
from games.table.desk import Desk, Entry
from games.table.view import seen, view


class Past:
    """Nothing can be played here, and nothing that was typed shows: notes belong to the present."""

    def __init__(self, table: Table, seats: Sequence[Seat]) -> None:
        self.table, self.seats = copy(table), [copy(seat) for seat in seats]
        self.table.pause_note = ""
        self.language = get_language()
        for seat in self.seats:
            seat.offer_notes, seat.remarks, seat.orders, seat.mandate = {}, {}, "", None

    def scene(
        self, desk: Desk, viewer: int | None, recent: Mapping[int, Entry], visit: Visit
    ) -> Scene:
        return Scene(
            table=self.table,
            seats=self.seats,
            view=view(desk, viewer),
            moves=[],
            away=(),
            read_recent=lambda: {
                number: seen(desk.ruleset, recent[number], viewer) for number in reversed([*recent])
            },
            visit=visit,
            language=self.language,
        )
