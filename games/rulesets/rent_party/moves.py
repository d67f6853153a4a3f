"""What a seat can ask to do. Decoding checks the types, and the rules check the values."""

from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct

from games.rulesets.base import Forfeit, Move
from games.rulesets.offers import Accept as Accept
from games.rulesets.offers import Reject as Reject
from games.rulesets.offers import Withdraw as Withdraw
from games.rulesets.rent_party.board import Deck

TaxChoice: TypeAlias = Literal["flat", "percent"]


class Answer(Move, frozen=True):
    answers_ask: ClassVar[bool] = True


class Roll(Answer, frozen=True, tag="roll"):
    pass


class PayJail(Answer, frozen=True, tag="pay_jail"):
    pass


class UsePass(Answer, frozen=True, tag="use_pass"):
    pass


class Buy(Answer, frozen=True, tag="buy"):
    pass


class Decline(Answer, frozen=True, tag="decline"):
    pass


class PayTax(Answer, frozen=True, tag="pay_tax"):
    choice: TaxChoice


class Bid(Answer, frozen=True, tag="bid"):
    is_trade = True

    bids: dict[int, int]
    """Bucks by space."""


class Pass(Answer, frozen=True, tag="pass"):
    pass


class Bankrupt(Answer, frozen=True, tag="bankrupt"):
    pass


class EndTurn(Answer, frozen=True, tag="end_turn"):
    pass


class Build(Move, frozen=True, tag="build"):
    space: int


class Sell(Move, frozen=True, tag="sell"):
    space: int


class Mortgage(Move, frozen=True, tag="mortgage"):
    space: int


class Unmortgage(Move, frozen=True, tag="unmortgage"):
    space: int


class Undo(Move, frozen=True, tag="undo"):
    pass


class Bundle(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """One side of a trade."""

    cash: int = 0
    deeds: tuple[int, ...] = ()
    passes: tuple[Deck, ...] = ()


NOTHING = Bundle()


class Offer(Move, frozen=True, tag="offer"):
    is_trade = True

    to: int
    give: Bundle = NOTHING
    take: Bundle = NOTHING


MOVE_TYPES: tuple[type[Move], ...] = (
    Roll,
    PayJail,
    UsePass,
    Buy,
    Decline,
    PayTax,
    Bid,
    Pass,
    Bankrupt,
    EndTurn,
    Build,
    Sell,
    Mortgage,
    Unmortgage,
    Undo,
    Offer,
    Accept,
    Reject,
    Withdraw,
    Forfeit,
)
