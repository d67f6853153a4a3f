"""All that a region is drawn from: one viewer's view of a table, and their legal moves."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import get_language
from markupsafe import Markup

from games.models import Seat, Table
from games.pages.drawing import catalog, draw_in, piece
from games.rulesets.base import Move
from games.rulesets.phrase import Phrase, Who
from games.table.terms import timetable
from games.table.view import Seen, TableView

NOTHING = Markup()


@dataclass(frozen=True)
class Visit:
    """What a browser brings with it."""

    query: QueryDict = field(default_factory=QueryDict)
    """Names the open sheet, and what it is about."""
    typed: QueryDict = field(default_factory=QueryDict)
    """A refused form, to fill in again."""
    form_fields: Markup = NOTHING
    """The CSRF token and key that a plain form post needs. A socket needs neither."""


@dataclass(frozen=True)
class Paragraph:
    number: int
    seen: Seen
    text: str
    about: int | None


@dataclass(frozen=True)
class Scene:
    table: Table
    seats: Sequence[Seat]
    view: TableView
    moves: Sequence[Move]
    away: Collection[int]
    """The seats with no page open, at a live table."""
    read_recent: Callable[[], dict[int, Seen]]
    visit: Visit
    rule_link: Markup = NOTHING
    """To the rule of what is being asked, while the dock is drawn."""
    language: str | None = field(default_factory=get_language)
    told: Mapping[int, Paragraph] = field(default_factory=dict)
    """Moves that an earlier scene has already put into the same words."""

    @cached_property
    def recent(self) -> dict[int, Seen]:
        """The last few moves by number, newest first."""
        return self.read_recent()

    @cached_property
    def story(self) -> list[Paragraph]:
        return self.paragraphs(self.recent)

    @property
    def prompt(self) -> str:
        assert self.view.viewer is not None
        return self.say(self.table.ruleset.prompt(self.view.game, self.view.viewer))

    @property
    def clock_length(self) -> timedelta:
        """How long the running clock had to begin with."""
        ask = next(iter(self.view.asks.values()))
        return timetable(self.table.terms).clocks[ask.timing]

    def paragraphs(self, moves: dict[int, Seen]) -> list[Paragraph]:
        return [
            self.told.get(number)
            or Paragraph(number, seen, " ".join(map(self.say, seen.story)), _subject(seen.story[0]))
            for number, seen in moves.items()
            if seen.story
        ]

    def draw(self, template: str, **context: object) -> Markup:
        context.update(scene=self, view=self.view, me=self.view.viewer)
        return draw_in(self.language, template, context)

    def name(self, seat: int) -> str:
        return self.seats[seat].name

    def names(self, seats: Iterable[int]) -> str:
        return self.say(Phrase("{names}", {"names": [Who(seat) for seat in seats]}))

    def say(self, phrase: Phrase) -> str:
        return phrase.render(self.name, catalog(self.language))

    def avatar(self, seat: int, size: str = "") -> Markup:
        return piece(self.seats[seat].token, f"avatar seat-{seat} {size}")

    def can(self, name: str) -> Move | None:
        """The first legal move of that name."""
        return next((move for move in self.moves if move.__struct_config__.tag == name), None)

    def number(self, name: str, among: Collection[int]) -> int | None:
        """A number from the address, if it is one of those allowed."""
        given = self.visit.query.get(name, "")
        is_number = given.isdecimal() and len(given) < 10
        return int(given) if is_number and int(given) in among else None


def _subject(sentence: Phrase) -> int | None:
    return next((who.seat for who in sentence.values.values() if isinstance(who, Who)), None)
