"""What a game offers the table's page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from django.http import QueryDict
from markupsafe import Markup
from msgspec import Struct

from accounts.refusals import PlayerForm
from games.pages.absence import Digest
from games.pages.context import NOTHING, RenderContext
from games.pages.doubts import Doubt
from games.pages.recap.highlight import Highlight
from games.rulesets.base import Move
from games.rulesets.orders import BaseOrders
from games.rulesets.phrase import Phrase
from games.table.view import Seen

RenderFunction: TypeAlias = Callable[[RenderContext], Markup]


@dataclass(frozen=True)
class Region:
    """A part of the page that is sent again whenever its HTML changes."""

    name: str
    render: RenderFunction
    public: bool = True
    """Rendered once from the public's view, and again only for a seat that it calls “you”."""


class Sign(Struct, frozen=True):
    """A small icon beside a player's name."""

    icon: str
    meaning: str


class Chip(Struct, frozen=True):
    """What a player's chip holds besides their name, rank and score."""

    signs: tuple[Sign, ...]
    sheet: str
    """The query that opens the player's details."""
    cash: int | None = None
    """Where that is not the score itself."""
    note: str = ""
    """Another figure, in a few letters."""


@dataclass(frozen=True, kw_only=True)
class Pace:
    """What it takes to estimate a game's finish."""

    days_a_turn: Mapping[str, float]
    """By plan of standing orders."""
    days_a_round: Callable[[Any, str], float | None] = lambda rules, plan: None
    """By the rules and a plan, where the wait is not for turns but for all to answer at once."""
    usual_rounds: int
    """In a game with no limit."""
    round_limit: Callable[[Any], int | None]
    minute_limit: Callable[[Any], int | None]
    """These two read the rules."""
    rounds_played: Callable[[Any], float]
    """From a view."""
    turns_a_round: Callable[[Any, int], float] = lambda rules, players: players
    """How many waits for someone a round holds, one after another."""
    open_ended: Phrase | None = None
    """A warning for a room over days that has set no limit."""


class OrdersForm(PlayerForm):
    """A game's standing orders in detail. Its `template_name` renders it."""

    def __init__(self, data: QueryDict | None, orders: Any, view: Any) -> None:
        super().__init__(data)

    def orders(self) -> BaseOrders:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Tip:
    """Something that a first game explains once."""

    anchor: str
    """Of its rule."""
    text: Phrase
    applies: Callable[[RenderContext], bool]
    """Asked for every player on every move, so it reads only the view and the legal moves."""


@dataclass(frozen=True, kw_only=True)
class Guide:
    page: str
    """The URL name of the game's rules."""
    rule: Callable[[RenderContext], str]
    """The anchor there for what the dock shows."""
    tips: Sequence[Tip] = ()
    """The most pressing first."""


@dataclass(frozen=True, kw_only=True)
class GamePage:
    stylesheets: Sequence[str]
    scripts: Sequence[str] = ()
    """For a table that is being played, and not for its replay."""
    stage: Callable[[Mapping[str, Markup]], Markup]
    """What never changes, such as a board, around the game's own regions."""
    regions: Sequence[Region]
    tools: RenderFunction
    """Links in the bar."""
    decision: RenderFunction
    """What the game puts in the dock."""
    sheets: Mapping[str, RenderFunction]
    """Opened by `?sheet=NAME`. One that has nothing to show renders nothing, and so closes."""
    public_sheets: Sequence[str] = ()
    """Those that an emailed link may open too, where they show the public's view."""
    places: Mapping[str, str] = field(default_factory=dict)
    """By its printed name, the query of the sheet that a place in a sentence leads to."""
    readers: Mapping[str, Callable[[QueryDict], Move]]
    """For the forms that are typed into, by their `read` field."""
    doubt: Callable[[Any, int, Move], Doubt | None] = lambda game, seat, move: None
    """From a seat's view, why a move that it typed should be asked about first."""
    preview: RenderFunction = lambda context: NOTHING
    """What a form that is being typed into would mean, from what is public."""
    read_order_changes: Callable[[QueryDict], Mapping[str, object]] = lambda form: {}
    """The standing orders that a form changes, from its fields named `order-…`."""
    after_answer: Callable[[RenderContext, Sequence[Seen]], Sequence[Phrase]] = lambda *_: ()
    """A heading and what follows it, for a move by link after which "your move" would mislead."""
    progress: Callable[[Any], str]
    """The round in words, from the game's view."""
    thumbnail: Callable[[Any, int | None], Markup]
    """A small square drawing for a list of games, from the public's view and the reader's seat."""
    chip: Callable[[RenderContext, int], Chip]
    highlights: Callable[[Mapping[int, Seen]], Sequence[Highlight]] = lambda moves: ()
    """For the recap, from every move as the public saw it."""
    digest: Digest | None = None
    """For "Since you left"."""
    guide: Guide | None = None
    pace: Pace | None = None
    orders_form: type[OrdersForm] | None = None


def ended_decision(context: RenderContext, title: str, reason: str) -> Markup:
    """In place of a sheet that someone may have been filling in."""
    if context.view.viewer is None:
        return NOTHING
    return context.render("sheets/ended_decision", title=title, reason=reason)


def confirming(move_name: str, template: str, **values: object) -> RenderFunction:
    """A sheet that asks "are you sure?" for as long as the move is legal."""

    def sheet(context: RenderContext) -> Markup:
        move = context.can(move_name)
        return context.render(template, move=move, **values) if move else NOTHING

    return sheet
