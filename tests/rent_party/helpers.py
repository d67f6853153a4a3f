from random import Random

import msgspec

from games.rulesets.base import Forfeit
from games.rulesets.rent_party import RENT_PARTY, moves
from games.rulesets.rent_party.lots import PRINTED_TOTAL
from games.rulesets.rent_party.referee import ScriptedDice
from games.rulesets.rent_party.scenario import Scenario, stage
from games.rulesets.rent_party.worth import deeds_of, others, passes_of


class Game:
    """A described position, to play on."""

    def __init__(self, dice=(), rules=None, cards=None, **position):
        described = {"position": position, "moves": [], "rules": rules or {}, "cards": cards or {}}
        self.state = stage(msgspec.convert(described, Scenario))
        self.dice = ScriptedDice(dice)
        self.facts = []

    def play(self, *turns):
        for seat, move in turns:
            self.facts += RENT_PARTY.decide(self.state, seat, move, self.dice)
        return self

    def view(self, viewer=None):
        return RENT_PARTY.view(self.state, viewer)

    def ask(self, seat):
        return next((ask for ask in RENT_PARTY.asks(self.state) if ask.seat == seat), None)

    def log(self, viewer=None):
        shown = (RENT_PARTY.reveal(fact, viewer) for fact in self.facts)
        return [fact for fact in shown if fact is not None]

    def story(self, viewer=None):
        return [line.render() for line in map(RENT_PARTY.tell, self.log(viewer)) if line]


def copy_of(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=RENT_PARTY.state_type)


def random_rules(random: Random):
    changes = {option.key: random.random() < 0.4 for option in RENT_PARTY.options}
    changes |= {
        "round_limit": random.choice([None, None, 3, 15]),
        "minute_limit": None,
        "starting_bucks": random.choice([100, 400, 1500, 4000]),
        "salary": random.choice([0, 200]),
    }
    if changes["tabs"] and changes["round_limit"] is None:
        changes["minute_limit"] = 60
    return RENT_PARTY.choose_rules("official", changes, over_days=False)


def random_move(random: Random, state):
    """A seat and a move: mostly ones that carry the game on, but often nonsense."""
    seat = random.choice(RENT_PARTY.still_in(state))
    luck = random.random()
    if luck < 0.55:
        seat = random.choice(RENT_PARTY.asks(state)).seat
        answers = [move for move in RENT_PARTY.legal(state, seat) if move.answers_ask]
        return seat, random.choice([*answers[:1], *answers, RENT_PARTY.safe_move(state, seat)])
    if luck < 0.75:
        listed = RENT_PARTY.legal(state, seat)[:-1]
        eager = [move for move in listed if isinstance(move, moves.Build | moves.Accept)]
        return seat, random.choice(eager or listed or [moves.Roll()])
    if luck < 0.85:
        to = random.choice(others(state, seat))
        return seat, moves.Offer(to, _bundle(random, state, seat), _bundle(random, state, to))
    if luck < (0.88 if state.debts else 0.853):
        return seat, Forfeit()
    if state.on_sale and luck < 0.97:
        extra = [0, 0, 40, random.randint(-5, 1200)]
        return seat, moves.Bid(
            {lot: PRINTED_TOTAL[lot] + random.choice(extra) for lot in state.on_sale}
        )
    if state.auction and luck < 0.93:
        return seat, moves.Bid({at: random.randint(0, 150) for at in state.auction.spaces})
    return random.randint(-1, 6), _nonsense(random)


def _bundle(random, state, seat):
    return moves.Bundle(
        random.choice([0, 0, 30, state.cash[seat]]),
        tuple(space for space in deeds_of(state, seat) if random.random() < 0.3),
        tuple(deck for deck in passes_of(state, seat) if random.random() < 0.5),
    )


def _nonsense(random):
    number = random.choice([random.randint(-2, 41), random.randint(0, 5), 10**30])
    plain = [kind() for kind in RENT_PARTY.move_types[:-1] if not kind.__struct_fields__]
    numbered = [moves.Build, moves.Sell, moves.Mortgage, moves.Unmortgage]
    numbered += [moves.Accept, moves.Reject, moves.Withdraw, moves.Offer]
    return random.choice(
        [
            *plain,
            *(kind(number) for kind in numbered),
            moves.PayTax("percent"),
            moves.Bid({number: number}),
            moves.Offer(1, moves.Bundle(number, (number,))),
        ]
    )
