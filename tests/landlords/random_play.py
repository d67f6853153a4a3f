"""Whole games of random moves, wild deals and leavers."""

from random import Random

from games.rulesets.base import Forfeit
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import CARDS
from games.rulesets.landlords.state import holdings, still_in
from games.rulesets.offers import Accept


def any_clause(random: Random, state, seat):
    def some(items):
        return tuple(random.sample(items, min(len(items), random.randrange(2))))

    def amount():
        return random.choice([-1, 0, 1, 1, 2, 3, 3, 8, 40])

    home = random.choice(holdings(state, seat) or ["nowhere"])
    lot = random.choice([*state.lots, *state.turned.values()] or [home])
    cards = some(state.hands[seat] if random.random() < 0.8 else list(CARDS))
    return random.choice(
        [
            c.Give(seat, amount(), some([home]), cards),
            c.PayLater(seat, amount(), state.round + random.randrange(-1, 4)),
            c.Share(seat, home, random.randrange(4), random.choice([30, 50, 100])),
            c.LobbyFor(seat, random.choice(c.SIDES), amount()),
            c.NoBid(seat, lot),
            c.Truce(seat, random.randrange(4)),
            c.PayIf(seat, amount(), random.choice(["passes", "fails"])),
            c.Word(seat, amount()),
        ]
    )


def any_move(random: Random, state):
    """A seat and a move, which may well be refused."""
    seat, other = random.choice(still_in(state)), random.choice(still_in(state))
    roll = random.random()
    if roll < 0.002:
        return seat, Forfeit()
    if state.offers and roll < 0.5:
        offer = random.choice(state.offers)
        return offer.to, Accept(offer.by)
    if roll < 0.3:
        parties = random.choices([seat, other], k=random.randint(1, 2))
        return seat, m.Offer(other, tuple(any_clause(random, state, by) for by in parties))
    if roll < 0.85:
        seat = random.choice(LANDLORDS.asks(state)).seat
    if roll > 0.7:
        side, amount = random.choice(c.SIDES), random.randrange(-1, 12)
        maxima = {lot: random.randrange(8) for lot in state.lots if random.random() < 0.6}
        card = random.choice(state.hands[seat] or ["mice"])
        home = random.choice(list(state.owners) or ["nowhere"])
        wild = [m.Bid(amount), m.Lobby(side, amount), m.Pass(), m.EndTurn()]
        wild += [m.Seal(maxima, side, amount), m.PlayIssue(card, home), m.PlayAction(card, home)]
        return seat, random.choice([*wild, m.PlayAction(card, rival=other)])
    listed = [move for move in LANDLORDS.legal(state, seat) if not isinstance(move, Forfeit)]
    kind = random.choice([*dict.fromkeys(map(type, listed))] or [None])
    return seat, random.choice([move for move in listed if type(move) is kind] or [m.Pass()])
