"""How the rules are laid out. Their words hold `{names}` that `figures` fills in."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rulesets.phrase import Phrase


@dataclass(frozen=True)
class Question:
    anchor: str
    title: Phrase
    answer: Sequence[Phrase]
    ours: Sequence[Phrase] = ()
    """Our own rulings, on cases that the game's description leaves open."""
    unfolded: bool = False
    """The rulings are most of the answer, so they show from the start."""
    exhibit: str = ""
    """A table or list from the game's rules templates, shown after the answer."""
    demo: str = ""


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: Phrase
    questions: Sequence[Question]
    art: str = ""
    """One of the board's drawings. A chapter without one has an icon."""
    icon: str = ""
