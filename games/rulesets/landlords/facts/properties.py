"""Properties: turned over, bought and auctioned."""

from typing import Literal

from games.rulesets.landlords.facts.base import GameFact, new_stage, note_spoken
from games.rulesets.landlords.state import State


class Dealt(GameFact, frozen=True, tag="dealt"):
    seat: int
    properties: tuple[str, ...]

    def apply(self, state: State) -> None:
        del state.reserve[: len(self.properties)]
        state.owners |= dict.fromkeys(self.properties, self.seat)


class SetAside(GameFact, frozen=True, tag="set_aside"):
    """Face down: not even the seat itself sees them."""

    seat: int
    properties: tuple[str, ...]

    def apply(self, state: State) -> None:
        for home in self.properties:
            state.reserve.remove(home)
        state.aside[self.seat] = list(self.properties)


class TurnedOver(GameFact, frozen=True, tag="turned_over"):
    seat: int
    property: str

    def apply(self, state: State) -> None:
        state.answers[self.seat] += 1
        (state.aside[self.seat] or state.reserve).remove(self.property)
        state.turned[self.seat] = self.property


class Bought(GameFact, frozen=True, tag="bought"):
    seat: int
    property: str
    price: int

    def apply(self, state: State) -> None:
        state.answers[self.seat] += 1
        state.owners[state.turned.pop(self.seat)] = self.seat


class SentToAuction(GameFact, frozen=True, tag="sent_to_auction"):
    seat: int
    property: str
    later: bool = False
    """It is sold in the next round."""

    def apply(self, state: State) -> None:
        state.answers[self.seat] += 1
        lots = state.next_lots if self.later else state.lots
        lots[state.turned.pop(self.seat)] = self.seat


class BiddingOpened(GameFact, frozen=True, tag="bidding_opened"):
    after: int
    again: bool = False

    def apply(self, state: State) -> None:
        new_stage(state, self.after)


class BidMade(GameFact, frozen=True, tag="bid_made"):
    seat: int
    amount: int

    def apply(self, state: State) -> None:
        note_spoken(state, self.seat)
        state.high_bid = self.seat, self.amount


class Passed(GameFact, frozen=True, tag="passed"):
    seat: int

    def apply(self, state: State) -> None:
        note_spoken(state, self.seat)
        state.passed.append(self.seat)


class LotClosed(GameFact, frozen=True, tag="lot_closed"):
    property: str
    winner: int | None = None
    price: int = 0
    maxima: tuple[tuple[int, int], ...] = ()
    """At a council: each bidder and their maximum."""

    def apply(self, state: State) -> None:
        new_stage(state)
        turner = state.lots.pop(self.property)
        if self.winner is None:
            state.reserve.append(self.property)
            state.stopped.append(turner)
        else:
            state.owners[self.property] = self.winner


class Returned(GameFact, frozen=True, tag="returned"):
    """Under the reserve."""

    seat: int
    property: str
    why: Literal["sold", "left"]

    def apply(self, state: State) -> None:
        if self.property in state.owners:
            del state.owners[self.property]
        else:
            del state.turned[self.seat]
        state.reserve.append(self.property)
