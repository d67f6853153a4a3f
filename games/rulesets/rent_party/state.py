"""All that there is to know about a game. Only facts change it.

Nothing here can be part of a cycle, hence `gc=False`.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.rulesets.rent_party.board import (
    DECKS,
    HOTEL_SUPPLY,
    HOUSE_SUPPLY,
    LOTS,
    SIZE,
    START,
    Deck,
)
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.rules import Rules
from games.rulesets.rent_party.sales import MarketResult

Party: TypeAlias = int | Literal["bank", "piggy_bank"]
"""Who can pay or be paid: a seat, the bank or the piggy bank."""

Reason: TypeAlias = Literal[
    "starting_bucks",
    "salary",
    "start_bonus",
    "piggy_bank",
    "rent",
    "tax",
    "jail_fee",
    "card",
    "repairs",
    "pay_each",
    "collect_each",
    "purchase",
    "auction",
    "building",
    "building_sale",
    "mortgage",
    "unmortgage",
    "undo",
    "interest",
    "trade",
    "forfeit",
    "market",
    "tab",
]
Decision: TypeAlias = Literal["roll", "buy", "tax", "bid", "debt", "end_turn", "market"]
Ending: TypeAlias = Literal["last_one_in", "length_limit", "settled"]
DeedMove: TypeAlias = Literal["build", "sell", "mortgage", "unmortgage"]


class Debt(Struct, frozen=True, gc=False):
    id: int
    debtor: int
    creditors: tuple[Party, ...]
    """They share the amount equally. The share of a seat that is out goes to the bank."""
    amount: int
    reason: Reason
    space: int | None = None


class Undoable(Struct, frozen=True, gc=False):
    """A move on a deed, with what it changed."""

    seat: int
    move: DeedMove
    space: int
    houses: dict[int, int]
    """What stood before on each street that changed."""
    cash: int
    """What the seat's cash rose by."""
    tab: int
    """What its tab fell by."""


class Drawn(Struct, frozen=True, gc=False):
    seat: int
    deck: Deck
    card: int
    """Its place in `board.DECKS[deck]`."""


class Terms(Struct, frozen=True, gc=False):
    give: Bundle
    """From the maker of the offer."""
    take: Bundle


class OpenOffer(Struct, frozen=True, gc=False):
    id: int
    by: int
    to: int
    terms: Terms


class Auction(Struct, gc=False):
    id: int
    spaces: tuple[int, ...]
    sealed: bool
    estate: bool
    answers: dict[int, dict[int, int]] = {}
    """Final answers by seat: sealed bids by space, or none for a pass."""
    leader: int | None = None
    high_bid: int = 0
    beat: int = 0
    steep: bool = False
    """A raise must be at least a tenth."""


class Market(Struct, gc=False):
    id: int
    answers: dict[int, dict[int, int]] = {}
    """Final answers by seat: prices by lot, or none for a pass."""


class Position(Struct, kw_only=True, gc=False):
    """What everyone at the table can see. The state and each view of it build on this."""

    rules: Rules

    # By seat
    cash: list[int]
    at: list[int]
    out: list[bool]
    jail: list[int | None]
    """Failed tries, for those in Jail."""

    # By space
    owners: list[int | None]
    houses: list[int]
    mortgaged: list[bool]

    passes: dict[Deck, int] = {}
    piggy_bank: int = 0
    bank_houses: int = HOUSE_SUPPLY
    bank_hotels: int = HOTEL_SUPPLY

    turn: int = 0
    round: int = 1
    last_round: bool = False
    """Time is up."""
    rolling: bool = True
    """The turn has a roll still to come."""
    doubles: int = 0
    pending: Literal["buy", "tax", "move"] | None = None
    """What the last roll left open. "move" is the way out of Jail after a third try."""
    dice: tuple[int, int] | None = None
    card: Drawn | None = None
    """The last card drawn since the last roll."""
    debts: list[Debt] = []
    """Settled one at a time, from the first."""
    estates: list[list[int]] = []
    """Deeds that wait for their auction."""
    undoable: tuple[Undoable, ...] = ()
    """One seat's latest moves on deeds, oldest first, until anything else happens."""
    winners: list[int] = []
    ending: Ending | None = None

    tabs: dict[int, int] = {}
    """By seat, for those who have one."""
    lots: tuple[int, ...] = tuple(LOTS)
    """The queue. A market's lots go to the back when it closes."""
    on_sale: tuple[int, ...] = ()
    """The lots of the open market."""
    last_market: MarketResult | None = None


class State(Position, kw_only=True):
    decks: dict[Deck, list[int]]
    """Top first."""
    auction: Auction | None = None
    market: Market | None = None
    offers: list[OpenOffer] = []
    percent_tax: int = 0
    """As assessed on landing, while the choice is pending."""
    just_played: bool = False
    """The last answer of the seat whose turn it is was a roll or a purchase."""
    turns_played: int = 0
    markets_closed: int = 0
    offers_made: int = 0
    step: int = 0
    """Rises whenever a decision opens or closes, and so gives each its id."""


def blank(rules: Rules, seats: int) -> State:
    return State(
        rules=rules,
        cash=[0] * seats,
        at=[START] * seats,
        out=[False] * seats,
        jail=[None] * seats,
        owners=[None] * SIZE,
        houses=[0] * SIZE,
        mortgaged=[False] * SIZE,
        decks={deck: list(range(len(cards))) for deck, cards in DECKS.items()},
    )
