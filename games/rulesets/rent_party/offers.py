"""Closing open offers."""

from collections.abc import Collection

from games.rulesets.rent_party import facts
from games.rulesets.rent_party.facts.trades import Outcome
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import OpenOffer


def close(play: Play, offer: OpenOffer, outcome: Outcome) -> None:
    play.emit(facts.OfferClosed(offer.id, offer.by, offer.to, outcome))


def lapse_for_deeds(play: Play, deeds: Collection[int]) -> None:
    """These deeds have changed owner or mortgage state."""
    for offer in tuple(play.state.offers):
        if any(space in deeds for space in offer.terms.give.deeds + offer.terms.take.deeds):
            close(play, offer, "lapsed")


def lapse_for_seat(play: Play, seat: int) -> None:
    for offer in tuple(play.state.offers):
        if seat in (offer.by, offer.to):
            close(play, offer, "lapsed")
