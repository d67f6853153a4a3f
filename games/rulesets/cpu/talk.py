"""Table talk: stored as keys and numbers, and put into words when someone reads it."""

from enum import StrEnum
from random import Random

from msgspec import Struct


class Occasion(StrEnum):
    HELLO = "hello"
    PLEASED = "pleased"
    """It has just got something that it wanted."""
    HURT = "hurt"
    OFFER = "offer"
    ACCEPT = "accept"
    REFUSE = "refuse"
    COUNTER = "counter"
    QUOTE = "quote"
    """It names its terms, on being asked."""
    MARKET = "market"
    """It has sealed an answer at a market. No line says whether that was a bid or a pass."""
    WON = "won"
    LOST = "lost"


class Remark(Struct, frozen=True, omit_defaults=True):
    occasion: Occasion
    line: int
    """Picks one of the character's lines for the occasion, counting round and round."""
    to: int | None = None
    """The only seat that may hear it, since talk of an offer gives its terms away."""
    reason: str = ""
    """The game's own key for a sentence that follows the line."""
    values: dict[str, int] = {}
    """For that sentence."""


def remark(
    occasion: Occasion, random: Random, to: int | None = None, reason: str = "", **values: int
) -> Remark:
    return Remark(occasion, random.randrange(60), to, reason, values)
