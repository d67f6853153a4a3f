"""What a deal can say. Each clause binds the seat `by`, in favor of the other party."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Side: TypeAlias = Literal["yay", "nay"]
SIDES: tuple[Side, Side] = ("yay", "nay")
Key: TypeAlias = Annotated[str, Meta(max_length=60)]
HIDDEN = ""
"""Stands for a card that the viewer may not see."""


class Term(Struct, frozen=True, forbid_unknown_fields=True, tag_field="clause"):
    by: int


class Give(Term, frozen=True, tag="give"):
    rent: int = 0
    properties: tuple[Key, ...] = ()
    cards: tuple[Key, ...] = ()


class PayLater(Term, frozen=True, tag="pay_later"):
    """At that round's collection, or at the last one if the game ends sooner."""

    amount: int
    round: int


class Share(Term, frozen=True, tag="share"):
    property: Key
    rounds: int
    percent: int = 50


class LobbyFor(Term, frozen=True, tag="lobby"):
    """At least `amount` in all, on this round's policy."""

    side: Side
    amount: int


class NoBid(Term, frozen=True, tag="no_bid"):
    property: Key


class Truce(Term, frozen=True, tag="truce"):
    rounds: int


class PayIf(Term, frozen=True, tag="pay_if"):
    """Paid at the collection, if this round's policy goes that way."""

    amount: int
    policy: Literal["passes", "fails"]


class Word(Term, frozen=True, tag="word"):
    """A promise in free text, whose words are the offer's message. Both sides put up `stake`."""

    stake: int


Promised: TypeAlias = PayLater | Share | LobbyFor | NoBid | Truce | PayIf | Word
Clause: TypeAlias = Give | Promised
