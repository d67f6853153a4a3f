"""A started table at one version, read once and then rendered for any number of viewers."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
from django.http import QueryDict
from markupsafe import Markup

from games.actions import history, offer_notes, presence
from games.actions.cpus import asking
from games.actions.nudges import repeating
from games.actions.player_states import ShownState, at_rematch_of
from games.actions.ticket_grants import TicketGrant
from games.models import Seat, Table
from games.models.seat import former_names
from games.pages import log, newcomer, since
from games.pages.answered import answered
from games.pages.base import Region
from games.pages.common_regions import REGIONS, dock
from games.pages.context import NOTHING, PageRequest, RenderContext, is_anothers
from games.pages.recent import RecentMoves
from games.pages.registry import GAME_PAGES
from games.pages.rendering import Locale
from games.pages.sheets import SHEETS, public_sheets
from games.pages.table_info import SeatInfo, TableInfo, ViewerInfo, seat_colors
from games.rulesets.base import Move
from games.rulesets.news import News
from games.table import hand_off, news, orders, play
from games.table.engine import TableEngine
from games.table.view import Seen, seen, view


class _Public(NamedTuple):
    context: RenderContext
    regions: dict[str, Markup]
    addressed: list[tuple[Region, set[int]]]
    """The regions that call some seats “you”, with those seats."""

    def for_reader(self, reader: int | None) -> dict[str, Markup]:
        own = [region for region, seats in self.addressed if reader in seats]
        if not own:
            return self.regions
        context = copy(self.context)  # It keeps what has been worked out, unlike `replace`.
        context.reader, context.addressed = reader, set()
        return self.regions | {region.name: region.render(context) for region in own}


class TableRenderer:
    """It alone holds the models and the game. What it hands to a region has been filtered."""

    def __init__(
        self,
        table: Table,
        seats: Sequence[Seat],
        previous: "TableRenderer | None" = None,
        engine: TableEngine | None = None,
    ) -> None:
        """What the `previous` renderer read, and the `engine` that a move left, are reused."""
        self.info = TableInfo.of(table)
        self.game = GAME_PAGES[table.game]
        self._table, self._seats = table, seats
        self._engine = engine or table.load_engine(seats)
        self._recent: RecentMoves = RecentMoves(
            table, self._engine.entries, previous._recent if previous else None
        )
        self._disconnected: set[int] = set()
        if table.is_live and table.is_running and not table.is_local:
            self._disconnected = set(self._engine.voters) - presence.connected(table.pk, seats)
        self._public: dict[Locale, _Public] = {}
        self._named: dict[Locale, list[SeatInfo]] = previous._named if previous else {}
        self._news_after: dict[int, list[News]] = {}
        self._kept: dict[Hashable, tuple[object, Markup]] = previous._kept if previous else {}

    @property
    def seat_colors(self) -> str:
        return seat_colors(self._seats)

    def regions(
        self, viewer: int | None, request: PageRequest, locale: Locale | None = None
    ) -> dict[str, Markup]:
        """In the active locale, which a caller with many viewers can look up once."""
        public = self._for_everyone(locale)
        context = self._context(viewer, public.context.seats, public.context.locale)
        context.request = request
        name = "" if is_anothers(request.query, viewer) else request.query.get("sheet", "")
        sheet = self.game.sheets.get(name) or SHEETS.get(name)
        return {
            **public.for_reader(context.reader),
            **{one.name: one.render(context) for one in self._regions() if not one.public},
            "sheet": sheet(context) if sheet else NOTHING,
        }

    def since_card(self, viewer: int | None) -> Markup:
        """For someone who has just arrived."""
        public = self._for_everyone().context
        context = self._context(viewer, public.seats, public.locale)
        return newcomer.card(context) if newcomer.is_new(context) else since.card(context)

    def ticket_regions(self, grant: TicketGrant, request: PageRequest) -> dict[str, Markup]:
        """The public's table, with one seat's decision in the dock."""
        context = self._link_context(grant.duty.seat, request)
        context.list_moves = partial(grant.moves, self._engine)
        return self._link_regions(context, dock(context))

    def answered_regions(self, seat: int, after: int, request: PageRequest) -> dict[str, Markup]:
        """The same, with what came of the answer that the seat gave after that move."""
        context = self._link_context(seat, request)
        is_on_orders = orders.due_at(self._engine, seat) is not None
        return self._link_regions(context, answered(context, after, is_on_orders=is_on_orders))

    def preview(self, seat: int | None, typed: QueryDict) -> Markup:
        """It is asked for many times a second, so it renders no region."""
        seats = [SeatInfo.of(one) for one in self._seats]
        public = self._context(None, seats, Locale.active())
        public.view = msgspec.structs.replace(public.view, viewer=seat)
        public.request = PageRequest(typed=typed)
        return self.game.preview(public)

    def news(self, viewer: int | None, after: int, locale: Locale | None = None) -> list[str]:
        """What to read out to someone who last saw that move."""
        public = self._for_everyone(locale).context
        reader, ruleset = self._table.reader(viewer), self.info.ruleset
        # What a seat's old player did just before leaving is not read out in the new one's name.
        after = max(after, *(seat.held_since - 1 for seat in self._seats))
        moves = [move for number, move in public.recent.items() if number > after][::-1]
        if after not in self._news_after:
            self._news_after[after] = news.news_in_moves(ruleset, moves)
        told = log.aloud(self._news_after[after], reader)
        if viewer is not None and viewer in public.view.asks and any(it.facts for it in moves):
            told.append(ruleset.prompt(public.view.game, viewer))
        return [public.say(sentence.for_reader(reader)) for sentence in told]

    def _link_context(self, number: int, request: PageRequest) -> RenderContext:
        public, seat = self._for_everyone().context, self._seats[number]
        return replace(
            public,
            view=msgspec.structs.replace(public.view, viewer=number),
            reader=number,
            own=ViewerInfo(left_version=max(seat.seen_version, seat.link_version), is_by_link=True),
            read_absence=partial(since.read, self._table, self._seats, number, None),
            list_moves=tuple,
            request=request,
        )

    def _link_regions(self, context: RenderContext, in_dock: Markup) -> dict[str, Markup]:
        sheet = public_sheets(self.game).get(context.request.query.get("sheet", ""))
        return {
            **self._for_everyone().for_reader(context.reader),
            **{one.name: one.render(context) for one in self.game.regions if not one.public},
            "dock": in_dock,
            "since": since.card(context),
            "sheet": sheet(context) if sheet else NOTHING,
        }

    def _for_everyone(self, locale: Locale | None = None) -> _Public:
        """The public regions are rendered once for each locale."""
        locale = locale or Locale.active()
        if locale not in self._public:
            context = self._context(None, self._seats_in(locale), locale)
            regions, addressed = {}, []
            for region in (one for one in self._regions() if one.public):
                context.addressed = set()
                regions[region.name] = region.render(context)
                addressed.append((region, context.addressed))
            context.addressed = set()
            self._public[locale] = _Public(context, regions, addressed)
        return self._public[locale]

    def _seats_in(self, locale: Locale) -> list[SeatInfo]:
        """Unchanged seats stay the same objects, as every part that is kept is compared by them."""
        if (seats := [SeatInfo.of(seat) for seat in self._seats]) != self._named.get(locale):
            self._named[locale] = seats
        return self._named[locale]

    def _regions(self) -> Sequence[Region]:
        return (*REGIONS, *self.game.regions)

    def _context(
        self, viewer: int | None, seats: Sequence[SeatInfo], locale: Locale
    ) -> RenderContext:
        """It must not refer to this renderer, or each would keep all the earlier ones alive."""
        table, engine = self._table, self._engine
        return RenderContext(
            table=self.info,
            seats=seats,
            view=view(engine, viewer),
            reader=table.reader(viewer),
            own=ViewerInfo.of(table, self._seats, viewer),
            disconnected=self._disconnected,
            places=self.game.places,
            locale=locale,
            kept=self._kept,
            list_moves=partial(_legal, table, engine, viewer),
            read_recent=partial(self._recent.seen_by, viewer),
            read_passages=self._recent.passages,
            read_log=partial(_log, table, viewer),
            read_absence=partial(since.read, table, self._seats, viewer, viewer),
            read_offer_notes=partial(offer_notes.readable, engine, self._seats, viewer),
            read_quote=partial(asking.quote, engine, self._seats, viewer),
            read_awaited=partial(repeating.awaited_by, table, self._seats, engine, viewer),
            read_pause_note=partial(offer_notes.pause_note, table, self._seats, viewer),
            former_names=partial(former_names, self._seats),
            read_rematch=partial(_rematch, table, self._seats, viewer),
        )


def _legal(table: Table, engine: TableEngine, viewer: int | None) -> list[Move]:
    if viewer is not None:
        return play.legal(engine, viewer)
    device = table.device
    if device is None or device.shown:
        return []
    moves = play.legal(engine, device.seat)
    return [move for move in moves if hand_off.allows(engine, device, move)]


def _rematch(table: Table, seats: Sequence[Seat], viewer: int | None) -> ShownState | None:
    return None if viewer is None else at_rematch_of(table, seats[viewer].person_id)


def _log(table: Table, viewer: int | None, after: int, until: int) -> Iterator[tuple[int, Seen]]:
    for number, entry in history.entries(table, after, until, newest_first=True):
        yield number, seen(table.ruleset, entry, viewer)
