"""Offers and trades."""

from typing import Literal, TypeAlias

from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.state import OpenOffer, State, Terms

Outcome: TypeAlias = Literal["rejected", "withdrawn", "replaced", "lapsed"]


def _drop(state: State, offer_id: int) -> None:
    for offer in state.offers:
        if offer.id == offer_id:
            state.offers.remove(offer)
            return


class OfferMade(GameFact, frozen=True, tag="offer_made"):
    id: int
    by: int
    to: int
    terms: Terms | None = None
    """None as others see it."""

    def apply(self, state: State) -> None:
        assert self.terms is not None
        state.offers.append(OpenOffer(self.id, self.by, self.to, self.terms))
        state.offers_made = self.id


class OfferClosed(GameFact, frozen=True, tag="offer_closed"):
    id: int
    by: int
    to: int
    outcome: Outcome

    def apply(self, state: State) -> None:
        _drop(state, self.id)


class Traded(GameFact, frozen=True, tag="traded"):
    """Deeds and passes change hands. The bucks follow as `Paid`."""

    id: int
    by: int
    to: int
    terms: Terms

    def apply(self, state: State) -> None:
        _drop(state, self.id)
        for bundle, receiver in (self.terms.give, self.to), (self.terms.take, self.by):
            for space in bundle.deeds:
                state.owners[space] = receiver
            for deck in bundle.passes:
                state.passes[deck] = receiver
