"""All that a region is drawn from: one viewer's view of a table, and their legal moves."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import get_language
from markupsafe import Markup
from msgspec import Struct

from games.models import Seat, Table
from games.pages.rendering import Parts, avatar, draw_in
from games.rulesets.base import Move
from games.rulesets.phrase import Phrase, Who, spell
from games.table.terms import timetable
from games.table.view import Seen, TableView
from games.translating import catalog

NOTHING = Markup()


@dataclass(frozen=True)
class PageRequest:
    """What a browser brings with it."""

    query: QueryDict = field(default_factory=QueryDict)
    """Names the open sheet, and what it is about."""
    typed: QueryDict = field(default_factory=QueryDict)
    """A refused form, to fill in again."""
    form_fields: Markup = NOTHING
    """The CSRF token and key that a plain form post needs. A socket needs neither."""


class Paragraph(Struct, frozen=True):
    number: int
    seen: Seen
    sentences: list[str]
    text: str
    avatar: Markup
    """Of whoever it is about."""


@dataclass
class RenderContext:
    table: Table
    seats: Sequence[Seat]
    view: TableView
    moves: Sequence[Move]
    away: Collection[int]
    """The seats with no page open, at a live table."""
    read_recent: Callable[[], dict[int, Seen]]
    request: PageRequest
    rule_link: Markup = NOTHING
    """To the rule of what is being asked, while the dock is drawn."""
    language: str | None = field(default_factory=get_language)
    told: Mapping[int, Paragraph] = field(default_factory=dict)
    """Moves that an earlier scene has already put into the same words."""
    parts: Parts = field(default_factory=Parts)
    seat_names: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.seat_names = self.seat_names or [seat.name for seat in self.seats]

    @cached_property
    def recent(self) -> dict[int, Seen]:
        """The last few moves by number, newest first."""
        return self.read_recent()

    @cached_property
    def story(self) -> list[Paragraph]:
        return self.paragraphs(self.recent)

    @cached_property
    def _first_moves(self) -> dict[str | int | None, Move]:
        return {move.__struct_config__.tag: move for move in reversed(list(self.moves))}

    @property
    def prompt(self) -> str:
        assert self.view.viewer is not None
        return self.say(self.table.ruleset.prompt(self.view.game, self.view.viewer))

    @property
    def clock_length(self) -> timedelta:
        """How long the running clock had to begin with."""
        ask = next(iter(self.view.asks.values()))
        return timetable(self.table.terms).clocks[ask.timing]

    @property
    def live_clock(self) -> timedelta | None:
        """The same, if it is to be shown as it runs down."""
        return self.clock_length if self.view.deadline and self.table.is_live else None

    def with_rule(self, link: Markup) -> "RenderContext":
        """As `replace`, but it keeps what has been worked out so far."""
        other = object.__new__(RenderContext)
        other.__dict__ = self.__dict__ | {"rule_link": link}
        return other

    def paragraphs(self, moves: dict[int, Seen]) -> list[Paragraph]:
        told = self.told
        return [
            told.get(number) or self._paragraph(number, seen)
            for number, seen in moves.items()
            if seen.story
        ]

    def render(self, template: str, **values: object) -> Markup:
        values.update(context=self, view=self.view, me=self.view.viewer)
        return draw_in(self.language, template, values)

    def part(self, template: str, **values: Hashable) -> Markup:
        """The template gets nothing but `values`, so while that is the same it is drawn once."""
        key = (template, *values.values())
        return self.parts.get(key, partial(draw_in, self.language, template, values))

    def name(self, seat: int) -> str:
        return self.seat_names[seat]

    def names(self, seats: Iterable[int]) -> str:
        return spell([Who(seat) for seat in seats], self.name, catalog(self.language))

    def say(self, phrase: Phrase) -> str:
        return phrase.render(self.name, catalog(self.language))

    def avatar(self, seat: int, size: str = "") -> Markup:
        return avatar(self.seats[seat].token, seat, size)

    def can(self, name: str) -> Move | None:
        """The first legal move of that name."""
        return self._first_moves.get(name)

    def number(self, name: str, among: Collection[int]) -> int | None:
        """A number from the address, if it is one of those allowed."""
        given = self.request.query.get(name, "")
        is_number = given.isdecimal() and len(given) < 10
        return int(given) if is_number and int(given) in among else None

    def _paragraph(self, number: int, seen: Seen) -> Paragraph:
        sentences = list(map(self.say, seen.story))
        named = [who.seat for who in seen.story[0].values.values() if isinstance(who, Who)]
        about = self.avatar(named[0]) if named else NOTHING
        return Paragraph(number, seen, sentences, " ".join(sentences), about)
