"""A started table as it stands, read once and then drawn for any number of viewers."""

from collections import UserList
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
from django.utils.functional import cached_property
from django.utils.translation import get_language
from markupsafe import Markup

from games.actions import presence
from games.actions.ticket_grants import TicketGrant
from games.models import Seat, Table
from games.pages import since
from games.pages.common_regions import REGIONS, dock
from games.pages.context import NOTHING, PageRequest, RenderContext
from games.pages.recent import RecentMoves
from games.pages.registry import GAME_PAGES
from games.pages.rendering import Parts
from games.pages.sheets import SHEETS
from games.rulesets.base import Move
from games.table import hand_off, play
from games.table.engine import TableEngine
from games.table.view import view

_NO_REQUEST = PageRequest()


class _Moves(UserList[Move]):
    """Listed when first looked at: most viewers are only waiting."""

    def __init__(self, find: Callable[[], list[Move]]) -> None:
        self._find = find

    @cached_property
    def data(self) -> list[Move]:  # type: ignore[override]
        return self._find()

    def __iter__(self) -> Iterator[Move]:
        return iter(self.data)


class _Public(NamedTuple):
    context: RenderContext
    regions: dict[str, Markup]


class TableRenderer:
    """It alone holds the state. Whatever it hands to a region has been through the filter."""

    def __init__(
        self,
        table: Table,
        seats: Sequence[Seat],
        last: "TableRenderer | None" = None,
        engine: TableEngine | None = None,
    ) -> None:
        """What the `last` moment read, and the `engine` that a move left, are not read again."""
        self.table, self.seats = table, seats
        self.game = GAME_PAGES[table.game]
        self._engine = engine or table.load_engine(seats)
        self._recent: RecentMoves = RecentMoves(
            table, self._engine.entries, last._recent if last else None
        )
        self._away: set[int] = set()
        if table.is_live and table.is_running and not table.is_local:
            self._away = set(self._engine.voters) - presence.connected(table.pk, seats)
        self._public: dict[str | None, _Public] = {}
        self._last_public: dict[str | None, _Public] = last._public if last else {}

    def regions(
        self, viewer: int | None, request: PageRequest, language: str | None = None
    ) -> dict[str, Markup]:
        """In the active language, which a caller who knows it can save looking up."""
        public, regions = self._in_language(language)
        context = self._context(viewer, request, public.language, public.parts, public.seat_names)
        name = request.query.get("sheet", "") if request.query else ""
        sheet = self.game.sheets.get(name) or SHEETS.get(name)
        return {
            **regions,
            **self._render(context, public=False),
            **({} if (card := since.card(context)) is None else {"since": card}),
            "sheet": sheet(context) if sheet else NOTHING,
        }

    def ticket_regions(self, grant: TicketGrant, request: PageRequest) -> dict[str, Markup]:
        """The public's table, with one seat's decision in the dock."""
        public, regions = self._in_language()
        shown = msgspec.structs.replace(public.view, viewer=grant.duty.seat)
        binding = self.table.ruleset.binding_offers(self._engine.game)
        context = replace(
            public,
            seats=[seat.without_secrets(binding) for seat in self.seats],
            view=shown,
            moves=grant.moves(self._engine),
            request=request,
        )
        name = request.query.get("sheet", "")
        sheet = self.game.sheets[name](context) if name in self.game.public_sheets else NOTHING
        return {**regions, "dock": dock(context), "sheet": sheet}

    def public_regions(self) -> dict[str, Markup]:
        return self._in_language().regions

    def news(self, viewer: int | None, after: int, language: str | None = None) -> list[str]:
        """What to read out to someone who last saw that move."""
        public = self._in_language(language).context
        news = [told.text for told in public.story if told.number > after][::-1]
        if news and viewer is not None and viewer in public.view.asks:
            news.append(public.say(self.table.ruleset.prompt(public.view.game, viewer)))
        return news

    def _in_language(self, language: str | None = None) -> _Public:
        language = language or get_language()
        if language not in self._public:
            last = self._last_public[language].context if language in self._last_public else None
            context = self._context(
                None, _NO_REQUEST, language, Parts(last.parts if last else None)
            )
            if last and last.seat_names == context.seat_names:
                context.told = {told.number: told for told in last.story}
            self._public[language] = _Public(context, self._render(context, public=True))
        return self._public[language]

    def _render(self, context: RenderContext, *, public: bool) -> dict[str, Markup]:
        regions = (*REGIONS, *self.game.regions)
        return {
            region.name: region.render(context) for region in regions if region.public == public
        }

    def _context(
        self,
        viewer: int | None,
        request: PageRequest,
        language: str | None,
        parts: Parts,
        names: Sequence[str] = (),
    ) -> RenderContext:
        """It holds no reference to this moment, or each would keep all the earlier ones alive."""
        return RenderContext(
            table=self.table,
            seats=self.seats,
            view=view(self._engine, viewer),
            moves=_Moves(partial(_legal, self.table, self._engine, viewer)),
            away=self._away,
            read_recent=partial(self._recent.seen_by, viewer),
            request=request,
            language=language,
            parts=parts,
            seat_names=names,
        )


def _legal(table: Table, engine: TableEngine, viewer: int | None) -> list[Move]:
    if viewer is not None:
        return play.legal(engine, viewer)
    device = table.device
    if device is None or device.shown:
        return []
    return [
        move for move in play.legal(engine, device.seat) if hand_off.allows(engine, device, move)
    ]
