"""The contexts that replays and recaps are rendered from."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from games.models import Seat, Table
from games.models.seat import former_names
from games.pages.context import EMPTY_REQUEST, PageRequest, RenderContext
from games.pages.passage import passages
from games.pages.registry import GAME_PAGES
from games.pages.rendering import Locale
from games.pages.table_info import SeatInfo, TableInfo
from games.table.engine import Entry, TableEngine
from games.table.view import seen, view


class PastContexts:
    """Nothing can be played here, and nothing that was typed shows: notes belong to the present."""

    def __init__(self, table: Table, seats: Sequence[Seat], move: int | None = None) -> None:
        """With a `move`, the seats have the names that they had then."""
        self._table = TableInfo.of(table)
        self._former_names = partial(former_names, seats)
        then = self._former_names(move or table.version)
        self._seats = [
            replace(SeatInfo.of(seat), name=then.get(seat.number, seat.name)) for seat in seats
        ]
        self._locale = Locale.active()

    def context(
        self,
        engine: TableEngine,
        viewer: int | None = None,
        recent: Mapping[int, Entry] = {},
        request: PageRequest = EMPTY_REQUEST,
        reader: int | None = None,
    ) -> RenderContext:
        moves = {
            number: seen(engine.ruleset, recent[number], viewer) for number in reversed([*recent])
        }
        return RenderContext(
            table=self._table,
            seats=self._seats,
            view=view(engine, viewer),
            reader=reader,
            places=GAME_PAGES[self._table.game].places,
            request=request,
            locale=self._locale,
            former_names=self._former_names,
            read_recent=lambda: moves,
            read_passages=lambda: passages(engine.ruleset, moves),
        )
