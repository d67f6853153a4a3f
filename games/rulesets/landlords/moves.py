"""What a seat can ask to do."""

from games.rulesets.base import Forfeit, Move
from games.rulesets.landlords.clauses import Clause, Key, Side, Word
from games.rulesets.offers import Accept, Reject, Withdraw


class Answer(Move, frozen=True):
    answers_ask = True


class PlayIssue(Answer, frozen=True, tag="play_issue"):
    card: Key
    property: Key


class TurnOver(Answer, frozen=True, tag="turn_over"):
    pass


class Buy(Answer, frozen=True, tag="buy"):
    pass


class SendToAuction(Answer, frozen=True, tag="auction"):
    pass


class EndTurn(Answer, frozen=True, tag="end_turn", omit_defaults=True):
    stay: bool = False
    """Be called to the vote even with no cash to spend, so as to play cards at it."""


class Bid(Answer, frozen=True, tag="bid"):
    amount: int


class Lobby(Answer, frozen=True, tag="lobby"):
    side: Side
    amount: int


class Pass(Answer, frozen=True, tag="pass"):
    pass


class Seal(Answer, frozen=True, tag="seal"):
    """A seat's secret answer to the council. A maximum of 0 is a bid, and none is a pass."""

    maxima: dict[Key, int] = {}
    side: Side | None = None
    pledge: int = 0


class PlayAction(Move, frozen=True, tag="play_action", omit_defaults=True):
    """With the one target that the card needs, if any."""

    card: Key
    property: Key | None = None
    rival: int | None = None
    side: Side | None = None


class Offer(Move, frozen=True, tag="offer"):
    is_trade = True

    to: int
    clauses: tuple[Clause, ...]

    def needs_note(self) -> bool:
        return any(isinstance(clause, Word) for clause in self.clauses)


class CallVote(Move, frozen=True, tag="call_vote"):
    promise: int


class Verdict(Move, frozen=True, tag="verdict"):
    promise: int
    kept: bool | None = None
    """None is an abstention."""


MOVE_TYPES: tuple[type[Move], ...] = (
    *Answer.__subclasses__(),
    PlayAction,
    Offer,
    Accept,
    Reject,
    Withdraw,
    CallVote,
    Verdict,
    Forfeit,
)
