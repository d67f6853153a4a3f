"""Players that try to fleece a CPU: an honest player, plus one crooked offer every round."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from games.rulesets.base import Move, Player
from games.rulesets.rent_party.asks import waiting
from games.rulesets.rent_party.board import DEEDS, SET_OF, SPACES
from games.rulesets.rent_party.cpu.sets import last_streets
from games.rulesets.rent_party.moves import Bundle, Mortgage, Offer
from games.rulesets.rent_party.state import State, Terms
from games.rulesets.rent_party.trade import why_not_trade
from games.rulesets.rent_party.worth import deed_worth, deeds_of, others
from games.rulesets.simulation import Entrant

Trick = Callable[[State, int], Iterator[Offer]]


def _buying(state, holder, space, share):
    return Offer(holder, Bundle(round(deed_worth(state, space) * share)), Bundle(deeds=(space,)))


def _selling(state, seat, share):
    """Its lone streets, to players with no street of that color."""
    for space in deeds_of(state, seat):
        holders = [state.owners[street] for street in SET_OF[space]]
        for buyer in others(state, seat):
            if holders.count(seat) == 1 and buyer not in holders:
                yield Offer(buyer, Bundle(deeds=(space,)), Bundle(int(SPACES[space].price * share)))


def _held_by_others(state, seat):
    return [(at, state.owners[at]) for at in DEEDS if state.owners[at] not in (None, seat)]


def lowball(state, seat):
    return (_buying(state, holder, space, 0.7) for space, holder in _held_by_others(state, seat))


def first_streets(state, seat):
    for space, holder in _held_by_others(state, seat):
        if sum(state.owners[street] != seat for street in SET_OF[space]) > 1:
            yield _buying(state, holder, space, 1.1)


def last_street(state, seat):
    return (
        _buying(state, holder, space, 1.5) for space, holder in last_streets(state.owners, seat)
    )


def dump_mortgaged(state, seat):
    """With the mortgage, the seller would clear a quarter more than the price."""
    return _selling(state, seat, 0.75)


def overcharge(state, seat):
    return _selling(state, seat, 1.5)


TRICKS: dict[str, Trick] = {
    trick.__name__: trick
    for trick in (lowball, first_streets, last_street, dump_mortgaged, overcharge)
}


@dataclass
class Tally:
    offers: int = 0
    accepted: int = 0


class Trickster:
    def __init__(self, honest: Player, trick: Trick, tally: Tally, random: Random):
        self.honest, self.trick, self.tally, self.random = honest, trick, tally, random
        self.round = 0
        self.ready = self.made = None

    def __call__(self, state: State, seat: int) -> Move:
        if self.made:
            [space] = self.made.give.deeds + self.made.take.deeds
            self.tally.accepted += state.owners[space] == (
                self.made.to if self.made.give.deeds else seat
            )
            self.made = None
        if self.round < state.round and waiting(state).get(seat) == "roll" and not state.offers:
            self.round = state.round
            self.ready = self._choose(state, seat)
            if self.ready and self.trick is dump_mortgaged:
                [space] = self.ready.give.deeds
                if not state.mortgaged[space]:
                    return Mortgage(space)
        offer, self.ready = self.ready, None
        if offer is None or not _allowed(state, seat, offer):
            return self.honest(state, seat)
        self.made = offer
        self.tally.offers += 1
        return offer

    def _choose(self, state, seat):
        offers = [offer for offer in self.trick(state, seat) if _allowed(state, seat, offer)]
        if self.trick is dump_mortgaged:
            offers = [offer for offer in offers if state.mortgaged[offer.give.deeds[0]]] or offers
        return self.random.choice(offers) if offers else None


def _allowed(state, seat, offer):
    return why_not_trade(state, seat, offer.to, Terms(offer.give, offer.take)) is None


def trickster(honest: Entrant, trick: Trick, tally: Tally) -> Entrant:
    return lambda random: Trickster(honest(random), trick, tally, random)
