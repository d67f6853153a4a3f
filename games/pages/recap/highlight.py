from msgspec import Struct

from games.rulesets.phrase import Phrase


class Highlight(Struct, frozen=True):
    """One of a game's own superlatives, such as the biggest rent."""

    title: Phrase
    text: Phrase
    move: int
    """Where the replay shows it."""
    picture: tuple[str, str]
    """A game, and a drawing in its art.svg."""
    color: str
    """The class that gives the picture its background."""
