"""The characters. Each has a portrait in static/art/characters.svg and lines in `lines`."""

from msgspec import Struct

from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _


class Traits(Struct, frozen=True):
    """Each runs from -1 to 1, and each game decides what it means there."""

    daring: float = 0
    """From keeping plenty in reserve to staking everything."""
    appetite: float = 0
    """From hunting bargains to paying whatever it takes."""
    dealing: float = 0
    """From keeping to itself and asking a lot, to seeking deals and settling for less."""


class Character(Struct, frozen=True):
    key: str
    name: str
    personality: Phrase
    traits: Traits


_CHARACTERS = (
    Character(
        "mabel",
        "Mabel",
        _("A tortoise who saves for a rainy day, and always expects rain."),
        Traits(daring=-1, appetite=-0.4, dealing=0),
    ),
    Character(
        "rocco",
        "Rocco",
        _("A rooster who spends it all today and crows about it tomorrow."),
        Traits(daring=1, appetite=0.4, dealing=0.2),
    ),
    Character(
        "fenn",
        "Fenn",
        _("A fox who would sooner make a deal than eat lunch."),
        Traits(daring=0.3, appetite=-0.2, dealing=1),
    ),
    Character(
        "duchess",
        "Duchess",
        _("A cat who wants the best of everything and hates to be outbid."),
        Traits(daring=0, appetite=1, dealing=-0.4),
    ),
    Character(
        "bruno",
        "Bruno",
        _("A bear who likes what he has and sees no reason to part with it."),
        Traits(daring=-0.4, appetite=0.1, dealing=-1),
    ),
    Character(
        "olive",
        "Olive",
        _("An owl who knows what everything is worth, and pays a little less."),
        Traits(daring=0.1, appetite=-1, dealing=0.4),
    ),
)
CAST = {character.key: character for character in _CHARACTERS}
