"""All that a card can say. Its rule text is written from this, in `sentences.cards`."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Kind: TypeAlias = Literal["freehold", "apartment", "student", "vacation"]
Amount: TypeAlias = Annotated[int, Meta(ge=1, le=20)]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


# What an action does


class Effect(Part, frozen=True, tag_field="effect"):
    pass


class Gain(Effect, frozen=True, tag="gain"):
    """Rent from the bank: once, or for each of the player's properties of a kind."""

    amount: Amount
    per: Kind | None = None


class Take(Effect, frozen=True, tag="take"):
    amount: Amount


class Levy(Effect, frozen=True, tag="levy"):
    amount: Amount


class Improve(Effect, frozen=True, tag="improve"):
    amount: Amount
    stays: bool = False


class Spoil(Effect, frozen=True, tag="spoil"):
    amount: Amount


class Fix(Effect, frozen=True, tag="fix"):
    everywhere: bool = False


class Shield(Effect, frozen=True, tag="shield"):
    pass


class Draw(Effect, frozen=True, tag="draw"):
    amount: Amount


class Steal(Effect, frozen=True, tag="steal"):
    pass


class Sway(Effect, frozen=True, tag="sway"):
    amount: Amount


class Sell(Effect, frozen=True, tag="sell"):
    times_base: Amount


AnyEffect: TypeAlias = (
    Gain | Take | Levy | Improve | Spoil | Fix | Shield | Draw | Steal | Sway | Sell
)


# What a policy does


class Change(Part, frozen=True):
    """A change to the rent of every property that meets all the conditions given."""

    by: Annotated[int, Meta(ge=-9, le=9)]
    kind: Kind | None = None
    base_at_least: Amount | None = None
    base_at_most: Amount | None = None
    has_issue: bool | None = None
    owner_has: Literal["most", "fewest"] | None = None

    def __post_init__(self) -> None:
        if not self.by:
            raise ValueError("a change by 0 changes nothing")


# The cards


class Card(Part, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=28)]
    flavor: Annotated[str, Meta(min_length=1, max_length=90)]


class Design(Card, frozen=True):
    kind: Kind
    base: Amount


class Action(Card, frozen=True):
    does: AnyEffect
    copies: Amount = 2


class Issue(Card, frozen=True):
    lowers: Amount
    only: Kind | None = None
    stays: bool = False
    copies: Amount = 2


class Policy(Card, frozen=True):
    changes: tuple[Change, ...] = ()
    ends_game: bool = False

    def __post_init__(self) -> None:
        if not (self.changes or self.ends_game):
            raise ValueError("a policy must change a rent or end the game")
