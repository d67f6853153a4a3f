"""Open and sealed auctions."""

from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.state import Auction, State


def _auction(state: State) -> Auction:
    assert state.auction is not None
    return state.auction


class AuctionOpened(GameFact, frozen=True, tag="auction_opened"):
    spaces: tuple[int, ...]
    sealed: bool
    estate: bool
    """The deeds are the next ones of the first estate in line."""

    def apply(self, state: State) -> None:
        state.step += 1
        state.auction = Auction(state.step, self.spaces, self.sealed, self.estate)
        state.just_played = False
        if self.estate:
            del state.estates[0][: len(self.spaces)]
            if not state.estates[0]:
                del state.estates[0]


class BidRaised(GameFact, frozen=True, tag="bid_raised"):
    seat: int
    space: int
    amount: int

    def apply(self, state: State) -> None:
        auction = _auction(state)
        auction.leader = self.seat
        auction.high_bid = self.amount
        auction.beat += 1


class Passed(GameFact, frozen=True, tag="passed"):
    """In an open auction."""

    seat: int

    def apply(self, state: State) -> None:
        _auction(state).answers[self.seat] = {}


class StakesRaised(GameFact, frozen=True, tag="stakes_raised"):
    def apply(self, state: State) -> None:
        _auction(state).steep = True


class AuctionRestarted(GameFact, frozen=True, tag="auction_restarted"):
    space: int

    def apply(self, state: State) -> None:
        auction = _auction(state)
        auction.answers = {}
        auction.leader = None
        auction.high_bid = 0
        auction.beat += 1


class AnswerSealed(GameFact, frozen=True, tag="answer_sealed"):
    seat: int
    bids: dict[int, int] | None = None
    """Empty for a pass, and None as others see it."""

    def apply(self, state: State) -> None:
        _auction(state).answers[self.seat] = dict(self.bids or {})


class BidVoided(GameFact, frozen=True, tag="bid_voided"):
    """A trade left a sealed bid, or a market's bill, uncovered. Only the bidder is told."""

    seat: int

    def apply(self, state: State) -> None:
        (state.market or _auction(state)).answers[self.seat] = {}


class BidsShown(GameFact, frozen=True, tag="bids_shown"):
    answers: dict[int, dict[int, int]]
    """By seat, then by space. Empty for a pass."""

    def apply(self, state: State) -> None:
        """The state has known them all along."""


class LotWon(GameFact, frozen=True, tag="lot_won"):
    seat: int
    space: int
    price: int

    def apply(self, state: State) -> None:
        state.owners[self.space] = self.seat


class AuctionClosed(GameFact, frozen=True, tag="auction_closed"):
    unsold: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.auction = None
        state.step += 1
