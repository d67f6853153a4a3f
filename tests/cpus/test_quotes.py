"""Asking a CPU what it would take for a deed."""

from random import Random

import pytest

from games.rulesets.chance import FastChance
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import situation
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import Accept, Bid, Bundle, Decline, Offer, Roll
from games.rulesets.rent_party.worth import deeds_of, others, set_has_buildings
from tests.cpus.test_any_position import positions
from tests.rent_party.helpers import Game, copy_of

# Seat 0 lacks Lighthouse Road (19), and seat 1 lacks Encore Avenue (24).
ONE_STREET_SHORT = {16: 0, 18: 0, 24: 0, 19: 1, 21: 1, 23: 1}


def ask(game, deed, give=(), level="expert", character="fenn"):
    known = situation(RENT_PARTY, game.state, 1, character, Level(level), 1, {})
    return RENT_PARTY.quote(known, 0, Offer(1, Bundle(deeds=give), Bundle(deeds=(deed,))))


def test_it_accepts_whatever_it_names():
    random, named = Random(1), 0
    for seed in range(12):
        for state, cpu, _thought in positions(seed, moves=300):
            seat = cpu[0]
            bare = [at for at in deeds_of(state, seat) if not set_has_buildings(state, at)]
            if not bare or random.random() > 0.1 or any(it.to == seat for it in state.offers):
                continue
            asker = random.choice(others(state, seat))
            if state.rules.turn_only_trading and asker != state.turn:
                continue
            wanted = (random.choice(bare),)
            draft = Offer(seat, Bundle(), Bundle(deeds=wanted))
            if offer := RENT_PARTY.quote(situation(RENT_PARTY, state, *cpu), asker, draft).offer:
                after = copy_of(state)
                RENT_PARTY.decide(after, asker, offer, FastChance(0))
                assert offer.take.deeds == wanted
                assert isinstance(RENT_PARTY.think(situation(RENT_PARTY, after, *cpu)).move, Accept)
                named += 1
    assert named > 50


def test_it_names_cash_for_a_lone_deed_and_a_keen_dealer_names_less():
    game = Game(cash=[1500] * 4, owners={19: 1})
    keen, grudging = (ask(game, 19, level="hard", character=key) for key in ("fenn", "bruno"))
    assert 200 < keen.offer.give.cash < grudging.offer.give.cash
    assert keen.words.render() == f"I’d take {keen.offer.give.cash} bucks."


def test_it_names_the_swap_that_completes_its_own_set():
    quote = ask(Game(cash=[1500] * 4, owners=ONE_STREET_SHORT), 19)
    assert quote.offer.give.deeds == (24,)
    assert quote.words.render().startswith("I’d take Encore Avenue")


def test_it_counts_what_the_asker_has_already_put_in():
    game = Game(cash=[1500] * 4, owners={19: 1, 39: 0})
    quote = ask(game, 19, give=(39,))
    assert quote.offer.give.deeds == (39,)
    assert quote.offer.give.cash < ask(Game(cash=[1500] * 4, owners={19: 1}), 19).offer.give.cash


@pytest.mark.parametrize(
    ("owners", "why"),
    [
        ({16: 0, 18: 0, 19: 1}, "Lighthouse Road would complete your color set"),
        ({16: 1, 19: 1}, "I need Lighthouse Road"),
        ({19: 1}, "worth more to me than you could pay"),
    ],
)
def test_it_says_why_it_will_not_sell(owners, why):
    quote = ask(Game(cash=[40, 1500, 1500, 1500], owners=owners), 19)
    assert quote.offer is None
    assert why in quote.words.render()


def test_its_terms_tell_nothing_of_its_sealed_bid_or_its_offer_to_another():
    def terms(secret):
        position = {"cash": [1500, 300, 1500], "owners": {1: 1, 37: 1, 39: 0, 5: 2}}
        game = Game(dice=[(2, 4)], rules={"sealed_bids": True}, **position)
        game.play((1, Offer(2, Bundle(secret), Bundle(deeds=(5,)))))
        game.play((0, Roll()), (0, Decline()), (1, Bid({6: secret})))
        return ask(game, 1, give=(39,))

    assert terms(5).offer.take.cash > 0
    assert terms(5) == terms(290)
