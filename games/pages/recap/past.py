"""The scenes that replays and recaps are drawn from."""

from collections.abc import Mapping, Sequence
from copy import copy

from django.utils.translation import get_language

from games.models import Seat, Table
from games.pages.context import PageRequest, RenderContext
from games.table.engine import Entry, TableEngine
from games.table.view import seen, view


class PastContexts:
    """Nothing can be played here, and nothing that was typed shows: notes belong to the present."""

    def __init__(self, table: Table, seats: Sequence[Seat]) -> None:
        self.table, self.seats = copy(table), [copy(seat) for seat in seats]
        self.table.pause_note = ""
        self.language = get_language()
        for seat in self.seats:
            seat.offer_notes, seat.remarks, seat.orders, seat.orders_state = {}, {}, "", None

    def context(
        self,
        engine: TableEngine,
        viewer: int | None,
        recent: Mapping[int, Entry],
        request: PageRequest,
    ) -> RenderContext:
        return RenderContext(
            table=self.table,
            seats=self.seats,
            view=view(engine, viewer),
            moves=[],
            away=(),
            read_recent=lambda: {
                number: seen(engine.ruleset, recent[number], viewer)
                for number in reversed([*recent])
            },
            request=request,
            language=self.language,
        )
