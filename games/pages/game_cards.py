"""A game as a card in a list: who is to move, how the reader stands, and what happened last."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from accounts import formats
from accounts.models import Person
from games import titles
from games.actions.latest_news import headline, latest_news
from games.actions.player_states import ShownState
from games.models import Seat
from games.models.seat import seat_of
from games.models.sql import seats_by_table
from games.pages.game_list import ListedGame
from games.pages.registry import GAME_PAGES
from games.pages.table_info import SeatInfo, seat_colors
from games.table.player_state import StateKind
from games.table.standings import Standing, standings
from games.table.view import view
from games.translating import spoken

_PLACES = {
    1: gettext_lazy("1st"),
    2: gettext_lazy("2nd"),
    3: gettext_lazy("3rd"),
    4: gettext_lazy("4th"),
    5: gettext_lazy("5th"),
    6: gettext_lazy("6th"),
}
_NOTHING_TO_SEE = (StateKind.REMOVED, StateKind.MISSED, StateKind.FAULT)


@dataclass(frozen=True, kw_only=True)
class Card:
    url: str
    title: str
    game: str
    state: ShownState
    deadline: datetime | None
    seats: Sequence[SeatInfo]
    """Once the game has begun, the leader first."""
    awaited: bool
    watching: bool

    # A lobby has none of these.
    progress: str = ""
    ended_at: datetime | None = None
    rank: str = ""
    score: str = ""
    news: str = ""
    thumbnail: Markup | None = None
    colors: str = ""


def cards(games: Sequence[ListedGame], person: Person) -> list[Card]:
    """It takes one query, so give it a page of games at a time."""
    seats = seats_by_table([game.table for game in games])
    return [_card(game, seats[game.table.pk], person) for game in games]


def _card(game: ListedGame, seats: Sequence[Seat], person: Person) -> Card:
    table, state = game.table, game.state
    card = Card(
        url=table.get_absolute_url(),
        title=titles.shown(table.title),
        game=spoken(table.ruleset.title),
        state=ShownState.of(state, seats),
        deadline=state.deadline,
        seats=[] if state.kind is StateKind.REMOVED else [SeatInfo.of(seat) for seat in seats],
        awaited=state.is_awaited,
        watching=game.watching,
    )
    if not table.started_at or state.kind in _NOTHING_TO_SEE:
        return card
    page, public = GAME_PAGES[table.game], view(table.load_engine(), None)
    own = None if table.is_shared else seat_of(table, seats, person.pk)
    places = standings(table.ruleset, public)
    mine = next((one for one in places if own and one.seat == own.number), None)
    # As in a nudge, news that only repeats what is asked gives way to other news.
    news = headline(table, public, own, for_nudge=True) if state.is_awaited else None
    news = news or latest_news(table, public, own)
    return replace(
        card,
        deadline=None if public.is_turn_ending else state.deadline,
        seats=[card.seats[one.seat] for one in places],
        progress=page.progress(public.game),
        ended_at=table.changed_at if public.winners else None,
        rank=_rank(mine, places) if mine else "",
        score=f"{spoken(table.ruleset.score_name)} {formats.number(mine.score)}"
        if mine and not (mine.is_out or mine.is_hidden)
        else "",
        news=spoken(news, lambda number: seats[number].name),
        thumbnail=page.thumbnail(public.game, own.number if own else None),
        colors=seat_colors(seats),
    )


def _rank(mine: Standing, places: Sequence[Standing]) -> str:
    values = {"place": _PLACES[mine.place], "count": len(places)}
    if sum(one.place == mine.place for one in places) > 1:
        return _("Tied for %(place)s of %(count)d") % values
    return _("%(place)s of %(count)d") % values
