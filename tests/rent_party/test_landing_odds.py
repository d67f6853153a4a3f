"""Where tokens rest after each roll, against the exact odds (in percent) of landing_odds.csv."""

import csv
from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from games.rulesets.chance import FastChance
from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.board import DEEDS
from games.rulesets.rent_party.moves import EndTurn, PayJail, Roll
from tests.rent_party.helpers import Game

ROLLS = 150_000
ODDS = list(csv.DictReader(Path(__file__).with_name("landing_odds.csv").read_text().splitlines()))


def count_stops(pay_at_once):
    state = Game(cash=[10**9] * 2, owners=dict.fromkeys(DEEDS, 0)).state
    chance, stops = FastChance(2027), Counter()
    for deck in state.decks:
        state.decks[deck] = chance.shuffled(state.decks[deck])
    for _ in range(ROLLS):
        if not state.rolling:
            RENT_PARTY.decide(state, state.turn, EndTurn(), chance)
        seat = state.turn
        if pay_at_once and state.jail[seat] is not None:
            RENT_PARTY.decide(state, seat, PayJail(), chance)
        RENT_PARTY.decide(state, seat, Roll(), chance)
        stops["in_jail" if state.jail[seat] is not None else str(state.at[seat])] += 1
        # The odds assume that each card, a Jail pass too, is drawn from a full, fresh deck.
        for deck, holder in list(state.passes.items()):
            RENT_PARTY.apply(state, facts.PassReturned(holder, deck))
        if state.card:
            state.decks[state.card.deck] = chance.shuffled(state.decks[state.card.deck])
    return stops


@pytest.mark.parametrize("column", ["leave_jail_at_once", "try_for_doubles"])
def test_a_long_game_agrees_with_the_exact_odds(column):
    stops = count_stops(pay_at_once=column == "leave_jail_at_once")
    for row in ODDS:
        expected = float(row[column]) / 100 * ROLLS
        # Four standard deviations. Stays in Jail come in runs of up to three, which widens theirs.
        spread = sqrt(expected * (3 if row["space"] == "in_jail" else 1))
        assert abs(stops[row["space"]] - expected) <= 4 * spread, row
