"""A game set up by hand, and played through the ruleset alone."""

import copy

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.asks import waiting
from games.rulesets.landlords.cards import LAND_TAX, PROPERTIES
from games.rulesets.landlords.rules import Rules
from games.rulesets.offers import Accept

HOMES = ["family_home-1", "penthouse-1", "nine_bed_warren-1", "beach_shack-1"]
"""Seat by seat: base rents of 3, 4, 4 and 3."""
DULL = ["rent_cap", "healthy_homes", "empire_levy", "bed_tax", "light_rail", "build_upward"]


class Scene:
    """Each seat has 10 in cash and one of HOMES, and there are no cards to draw."""

    def __init__(self, seats=3, *, turn_order=True, one_visit=False, policies=DULL):
        self.chance = FastChance(0)
        self.state = state = LANDLORDS.blank(Rules(turn_order, one_visit), seats)
        LANDLORDS.begin(state, self.chance)
        state.owners = {home: seat for seat, home in enumerate(HOMES[:seats])}
        state.reserve = sorted(home for home in PROPERTIES if home not in state.owners)
        state.hands, state.pile = [[] for _ in range(seats)], []
        state.aside = [[state.reserve.pop(0) for _ in aside] for aside in state.aside]
        state.policy_deck = [*policies, LAND_TAX]
        state.policy = state.policy and state.policy_deck.pop(0)

    @property
    def waiting(self):
        return waiting(self.state)

    def play(self, seat, *moves):
        for move in moves:
            facts = LANDLORDS.decide(self.state, seat, move, self.chance)
        self.state.discards.clear()
        return facts

    def card(self, seat, card, *target, **aim):
        self.state.hands[seat].append(card)
        return self.play(seat, m.PlayAction(card, *target, **aim))

    def keep_turn_open(self, seat):
        """A turn does not end by itself while its player holds an action."""
        self.state.hands[seat].append("real_plumber")

    def refused(self, seat, move, why):
        before = copy.deepcopy(self.state)
        with pytest.raises(RuleViolation, match=why):
            self.play(seat, move)
        assert self.state == before

    def deal(self, by, to, *clauses):
        self.play(by, m.Offer(to, clauses))
        return self.play(to, Accept(by))

    def drift(self, until):
        """Everyone makes safe moves."""
        while not until(self.state):
            seat = next(iter(self.waiting))
            self.state.spent.clear()
            self.play(seat, LANDLORDS.safe_move(self.state, seat))

    def to_policy(self):
        self.drift(lambda state: state.phase == "policy")

    def finish_round(self):
        now = self.state.round
        self.drift(lambda state: state.round > now or state.winners)
