"""Offers, deals and the promises in them."""

from typing import Literal, TypeAlias

from games.rulesets.landlords.clauses import Clause, Give
from games.rulesets.landlords.facts.base import GameFact
from games.rulesets.landlords.state import OpenOffer, Promise, State

Outcome: TypeAlias = Literal["rejected", "withdrawn", "replaced", "lapsed"]


class OfferMade(GameFact, frozen=True, tag="offer_made"):
    offer: OpenOffer

    def apply(self, state: State) -> None:
        state.offers.append(self.offer)
        state.offers_made = self.offer.id


class OfferClosed(GameFact, frozen=True, tag="offer_closed"):
    id: int
    by: int
    to: int
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.offers = [offer for offer in state.offers if offer.id != self.id]


class DealStruck(GameFact, frozen=True, tag="deal_struck"):
    """Properties and cards change hands. Rent and promises follow as their own facts."""

    id: int
    by: int
    to: int
    clauses: tuple[Clause, ...]

    def apply(self, state: State) -> None:
        state.offers = [offer for offer in state.offers if offer.id != self.id]
        for gift in self.clauses:
            if isinstance(gift, Give):
                receiver = self.to if gift.by == self.by else self.by
                state.owners |= dict.fromkeys(gift.properties, receiver)
                for card in gift.cards:
                    state.hands[gift.by].remove(card)
                    state.hands[receiver].append(card)


class PromiseStands(GameFact, frozen=True, tag="promise_stands"):
    """A new promise, or an old one as it is now."""

    promise: Promise

    def apply(self, state: State) -> None:
        by_id = {promise.id: promise for promise in [*state.promises, self.promise]}
        state.promises = list(by_id.values())
        state.promises_made = max(state.promises_made, self.promise.id)


class PromiseEnded(GameFact, frozen=True, tag="promise_ended"):
    id: int

    def apply(self, state: State) -> None:
        state.promises = [promise for promise in state.promises if promise.id != self.id]


class VoteOpened(GameFact, frozen=True, tag="vote_opened"):
    by: int
    to: int


class VerdictGiven(GameFact, frozen=True, tag="verdict_given"):
    seat: int
    by: int
    kept: bool | None


class WordJudged(GameFact, frozen=True, tag="word_judged"):
    by: int
    to: int
    stake: int
    kept: bool | None
    """None returns the stakes."""


class FellShort(GameFact, frozen=True, tag="fell_short"):
    seat: int
    to: int
    amount: int
