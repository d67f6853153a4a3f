"""The fixed yardstick that CPUs are measured against (docs/balance.md). Never tune it.

It follows the baseline agents of Bonjour et al. (2022), and reads nothing that its seat can't see.

- It buys when 200 remains, or when the deed completes a set. It bids up to the price, or half its
  cash for a deed that completes a set.
- It leaves Jail when it holds 200. Before it rolls, it builds and then lifts mortgages while 200
  remains. In debt it plays the safe moves.
- Once a turn it offers for a street that completes its set: a swap that completes a set for both,
  with the difference in price paid, or else 1.5 times the price.
- It accepts a trade that gains it at least as many sets as its partner and loses it none, if the
  trade gains it a set or gains at printed prices.
"""

from games.rulesets.base import Move
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.asks import open_decision
from games.rulesets.rent_party.auction import lowest_bid
from games.rulesets.rent_party.board import COLOR_SETS, HOTEL, SPACES
from games.rulesets.rent_party.building import why_not_build
from games.rulesets.rent_party.cpu.sets import Owners, completes_set, last_streets, whole_sets
from games.rulesets.rent_party.moves import Bundle, Offer
from games.rulesets.rent_party.safe import safe_move
from games.rulesets.rent_party.state import Auction, OpenOffer, State, Terms
from games.rulesets.rent_party.trade import why_not_accept, why_not_trade
from games.rulesets.rent_party.worth import deeds_of, passes_of

KEEPS = 200
RAISE = 10
MOST_INTEREST = max(space.interest for space in SPACES)

_ROLL, _END_TURN = moves.Roll(), moves.EndTurn()


class Collector:
    keeps = KEEPS

    def __init__(self) -> None:
        self.offered_in_round = 0
        # What follows from who owns what is worked out again only when that changes.
        self.owners: list[int | None] = []
        self.deeds: list[int] = []
        self.streets: list[int] = []
        self.offers: list[Offer] = []
        self.disliked: dict[int, Terms] = {}

    def move(self, state: State, seat: int) -> Move:
        if state.offers:
            for offer in state.offers:
                if offer.to == seat:
                    return self._reply(state, offer)
        decision = open_decision(state)
        if decision == "roll":
            return self._before_rolling(state, seat) or _ROLL
        if decision == "end_turn":
            return _END_TURN
        if decision == "buy" and _buys(state, seat):
            return moves.Buy()
        if decision == "bid" and state.auction and (bids := _bids(state, seat, state.auction)):
            return moves.Bid(bids)
        return safe_move(state, seat)

    def _take_stock(self, state: State, seat: int) -> None:
        self.owners = state.owners.copy()
        self.deeds = deeds_of(state, seat)
        self.streets = [at for streets in whole_sets(self.owners, seat) for at in streets]
        self.offers = _offers(self.owners, seat)
        self.disliked = {}

    def _reply(self, state: State, offer: OpenOffer) -> Move:
        if self.owners != state.owners:
            self._take_stock(state, offer.to)
        if self.disliked.get(offer.by) != offer.terms:
            if not _likes(state, offer):
                self.disliked[offer.by] = offer.terms
            elif why_not_accept(state, offer) is None:
                return moves.Accept(offer.by, offer.id)
        return moves.Reject(offer.by, offer.id)

    def _before_rolling(self, state: State, seat: int) -> Move | None:
        if self.owners != state.owners:
            self._take_stock(state, seat)
        spare = state.cash[seat] - self.keeps
        if state.jail[seat] is not None and spare >= 0:
            return moves.UsePass() if passes_of(state, seat) else moves.PayJail()
        if self.offered_in_round != state.round:
            self.offered_in_round = state.round
            for offer in self.offers:
                if _can_make(state, seat, offer):
                    return offer
        if spare <= 0:
            return None
        for at in self.streets:
            if (
                state.houses[at] < HOTEL
                and SPACES[at].house <= spare
                and why_not_build(state, seat, at) is None
            ):
                return moves.Build(at)
        for at in self.deeds:
            if state.mortgaged[at] and SPACES[at].lift_cost <= spare:
                return moves.Unmortgage(at)
        return None


def _buys(state: State, seat: int) -> bool:
    space = state.at[seat]
    left = state.cash[seat] - SPACES[space].price
    return left >= KEEPS or (left >= 0 and completes_set(state.owners, seat, space))


def _bids(state: State, seat: int, auction: Auction) -> dict[int, int]:
    bids, cash, lowest = {}, state.cash[seat], lowest_bid(auction)
    for space in auction.spaces:
        limit = min(cash, SPACES[space].price)
        if completes_set(state.owners, seat, space):
            limit = max(limit, cash // 2)
        if limit >= lowest:
            step = max(lowest, auction.high_bid + RAISE)
            bids[space] = limit if auction.sealed else min(limit, step)
            cash -= bids[space]
    return bids


def _offers(owners: list[int | None], seat: int) -> list[Offer]:
    """Swaps first."""
    swaps, purchases = [], []
    for wanted, holder in last_streets(owners, seat):
        price = SPACES[wanted].price
        purchases.append(Offer(holder, Bundle(price * 3 // 2), Bundle(0, (wanted,))))
        for given, owner in last_streets(owners, holder):
            if owner == seat and given not in COLOR_SETS[SPACES[wanted].set]:
                extra = price - SPACES[given].price
                give, take = Bundle(max(extra, 0), (given,)), Bundle(max(-extra, 0), (wanted,))
                swaps.append(Offer(holder, give, take))
    return swaps + purchases


def _can_make(state: State, seat: int, offer: Offer) -> bool:
    """Its offers name streets of split sets, which are bare, so only cash can be in doubt."""
    mine, theirs = state.cash[seat] - offer.give.cash, state.cash[offer.to] - offer.take.cash
    if mine >= MOST_INTEREST and theirs >= MOST_INTEREST:
        return True
    return why_not_trade(state, seat, offer.to, Terms(offer.give, offer.take)) is None


def _likes(state: State, offer: OpenOffer) -> bool:
    gets, gives = offer.terms.give, offer.terms.take
    after = state.owners.copy()
    for space in gets.deeds:
        after[space] = offer.to
    for space in gives.deeds:
        after[space] = offer.by
    mine, theirs = _sets_among(after, offer.to, gets), _sets_among(after, offer.by, gives)
    return (
        mine >= theirs
        and not _sets_among(state.owners, offer.to, gives)
        and (mine > 0 or _printed(gets) > _printed(gives))
    )


def _sets_among(owners: Owners, seat: int, bundle: Bundle) -> int:
    """How many of the seat's whole sets have a street in the bundle."""
    sets = set()
    for space in bundle.deeds:
        if completes_set(owners, seat, space):
            sets.add(SPACES[space].set)
    return len(sets)


def _printed(bundle: Bundle) -> int:
    return bundle.cash + sum(SPACES[space].price for space in bundle.deeds)
