"""A game in progress. Whatever is in `Public` everyone may see, and the rest is secret."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from games.rulesets.landlords.clauses import Clause, Promised, Side
from games.rulesets.landlords.rules import POLICY_SLOTS, Rules

Phase: TypeAlias = Literal["draw", "policy", "jury", "over"]
Party: TypeAlias = int | Literal["bank", "stakes"]


class Promise(Struct, frozen=True, omit_defaults=True):
    id: int
    deal: int | None
    """The offer that it came from, or None for a debt that a card imposed."""
    to: int
    clause: Promised
    made: int
    """The round."""
    called: bool = False
    """A free-text promise is before the other players."""
    verdicts: tuple[tuple[int, bool | None], ...] = ()


class OpenOffer(Struct, frozen=True):
    id: int
    by: int
    to: int
    clauses: tuple[Clause, ...] | None
    """None as others see it."""


class Sealed(Struct, frozen=True):
    maxima: tuple[tuple[str, int], ...]
    side: Side | None
    pledge: int


NO_ANSWER = Sealed((), None, 0)


class Lobbying(Struct, frozen=True):
    seat: int
    side: Side
    votes: int
    paid: bool = True
    """Or else they came from a card."""


class Public(Struct, kw_only=True):
    """Its lists and dicts hold only what is immutable, so that a view can copy them shallowly."""

    rules: Rules
    rent: list[int]
    """Each seat's cash, which the original game calls rent."""
    out: list[bool]
    shields: list[tuple[str, ...]]
    answers: list[int]
    """How many decisions each seat has made."""
    stage: int = 0
    """Counts phases, turns and open auctions. With `answers` it tells one ask from another."""
    round: int = 0
    phase: Phase = "draw"
    owners: dict[str, int] = {}
    attached: dict[str, tuple[str, ...]] = {}
    """The issues and actions that lie on each property."""

    drawing: list[int] = []
    """The seats whose draw turn is open."""
    drawn: list[int] = []
    stopped: list[int] = []
    """The seats that may turn over no more this round."""
    turned: dict[int, str] = {}
    lots: dict[str, int] = {}
    """What is up for auction, and who turned it over."""
    next_lots: dict[str, int] = {}
    """With one visit a round, the lots that wait for the next, so that everyone can bid."""
    high_bid: tuple[int, int] | None = None
    """A seat and its bid."""
    passed: list[int] = []
    excused: list[int] = []
    """The seats that this round's vote does not wait for, while they have nothing to spend."""
    spoke_last: int = -1

    slots: list[str | None]
    """Oldest first. None is a blank policy."""
    policy: str | None = None
    """On the table, to be voted on."""
    lobbying: list[Lobbying] = []
    dead_policies: list[str] = []
    tax_defeats: int = 0
    last_round: bool = False

    promises: list[Promise] = []
    promises_made: int = 0
    stakes: int = 0
    winners: list[int] = []


class State(Public, kw_only=True):
    hands: list[list[str]]
    aside: list[list[str]]
    reserve: list[str] = []
    """Top first, as are the pile and the policy deck."""
    pile: list[str] = []
    spent: list[str] = []
    """Used this round. They join the discards after it, so that no card can draw itself again."""
    discards: list[str] = []
    policy_deck: list[str] = []
    sealed: dict[int, Sealed] = {}
    offers: list[OpenOffer] = []
    offers_made: int = 0


def blank(rules: Rules, seats: int) -> State:
    return State(
        rules=rules,
        rent=[0] * seats,
        out=[False] * seats,
        shields=[()] * seats,
        answers=[0] * seats,
        slots=[None] * POLICY_SLOTS,
        hands=[[] for _seat in range(seats)],
        aside=[[] for _seat in range(seats)],
    )


def public_part(game: Public) -> dict[str, Any]:
    """Its fields, sharing nothing mutable with it."""
    fields = zip(Public.__struct_fields__, astuple(game), strict=False)
    return {name: it.copy() if isinstance(it, (list, dict)) else it for name, it in fields}


def still_in(game: Public) -> list[int]:
    return [seat for seat, out in enumerate(game.out) if not out]


def clockwise(game: Public, after: int) -> list[int]:
    """Those still in, from the next seat round to `after` itself."""
    seats = range(len(game.out))
    after %= len(seats)
    return [seat for seat in (*seats[after + 1 :], *seats[: after + 1]) if not game.out[seat]]


def rivals(game: Public, seat: int) -> list[int]:
    return [other for other in clockwise(game, seat) if other != seat]


def holdings(game: Public, seat: int) -> list[str]:
    return [home for home, owner in game.owners.items() if owner == seat]


def votes_for(game: Public, side: Side) -> int:
    return sum(lobbying.votes for lobbying in game.lobbying if lobbying.side == side)
