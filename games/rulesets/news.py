"""How a game says what mattered. `games/table/news.py` does the ranking, for every game alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final

from msgspec import Struct

from games.rulesets.phrase import Phrase

if TYPE_CHECKING:
    from games.rulesets.base import Fact

# A weight is any number from here up. These are the marks at which news is treated differently.
ASIDE: Final = 0
"""Never in the log, such as an offer."""
PASSING: Final = 1
"""In the log only until something comes of it, such as a roll or a bid."""
ROUTINE: Final = 10
NOTABLE: Final = 30
"""Someone who was away is always told."""
MAJOR: Final = 100
"""It leads its line."""
URGENT: Final = 1000
RESULT: Final = 10_000

OWN_FACTOR = 2


class News(Struct, frozen=True):
    """One thing that happened, in a short sentence, and how much it mattered."""

    sentence: Phrase
    weight: int
    facts: "tuple[Fact, ...]"
    """They alone are enough to report it again. The last is what it is chiefly about."""
    own: Mapping[int, int] = {}
    """Its weight for a seat. Otherwise it counts double for one that the sentence calls “you”."""
    has_own_nudge: bool = False
    """A turn's nudge does not repeat it."""
    is_detail: bool = False
    """It is told only in the log, beside what caused it."""

    def weight_for(self, reader: int | None) -> int:
        if reader is not None and reader in self.own:
            return self.own[reader]
        return self.weight * OWN_FACTOR if reader in self.sentence.versions else self.weight

    @property
    def seats(self) -> list[int]:
        """Those for whom it reads or weighs differently."""
        return [*{**self.sentence.versions, **self.own}]


class TurningPoint(Struct, frozen=True):
    """A piece of news as the recap tells it, weighed by what came of it."""

    weight: int
    title: Phrase
    story: tuple[Phrase, ...]
    needs_title: bool = False
    """Its story would not make sense under the title of something else in the same move."""


class Reporter:
    """What a game tells the table of its facts. All that it is given has been revealed."""

    ends_line: "ClassVar[frozenset[type[Fact]]]" = frozenset()
    """The log starts a new line after a move with one of these."""
    has_own_line: "ClassVar[frozenset[type[Fact]]]" = frozenset()

    def news(self, facts: "Sequence[Fact]") -> Iterable[News]:
        """In order, for one move or for those of one line, with what repeats folded together."""
        return ()

    def swings(self, state: Any, facts: "Sequence[Fact]") -> Mapping[int, int]:
        """By seat, the score that a move won from or lost to others, if it was enough to matter.

        Nothing else is ever reported as changing the lead. The facts have been applied to `state`.
        """
        return {}

    def turning_point(self, news: News, later: "Iterable[Fact]") -> TurningPoint | None:
        """None for all that is routine, however much it came to."""
        return None
