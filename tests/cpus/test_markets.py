"""CPUs and yardsticks at markets, and with tabs."""

import pytest

from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.talk import Occasion
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.appraisal import affordable_houses, appraise
from games.rulesets.rent_party.cpu.judge import Judge, Passer
from games.rulesets.rent_party.lots import PRINTED_TOTAL, highest_price
from games.rulesets.rent_party.moves import Bid, Build, Bundle, Offer, Pass, Reject, Roll
from games.rulesets.rent_party.tabs import short_at_market
from games.rulesets.simulation import simulate
from tests.cpus.helpers import finish_turn, think
from tests.cpus.test_quotes import ask
from tests.rent_party.helpers import Game

PARTY = {"market_days": True, "tabs": True, "round_limit": 15, "salary": 400}
HARBORSIDE, MUSEUM_MILE = 16, 31
QUEUE = [HARBORSIDE, MUSEUM_MILE, 1, 5, 6, 11, 21, 26, 37]
WHOLE_SET = {16: 0, 18: 0, 19: 0}


def market(rules=PARTY, **position):
    return Game(rules=rules, **{"cash": [1500] * 4, "market": True, "lots": QUEUE} | position)


def price(game, lot=HARBORSIDE, **cpu):
    return think(game, 0, **cpu).move.bids[lot]


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_cat_who_hates_to_be_outbid_names_more_than_a_thrifty_owl(level):
    duchess, olive = (price(market(), level=level, character=key) for key in ("duchess", "olive"))
    assert duchess > olive > PRINTED_TOTAL[HARBORSIDE]


def test_a_lot_is_worth_less_with_fewer_rounds_left_or_no_cash_to_build():
    assert price(market(round=13)) < price(market())
    assert price(market(cash=[600, 1500, 1500, 1500])) < price(market())


def test_it_passes_when_its_tab_is_full():
    assert think(market(cash=[0, 900, 900], tabs=[990, 0, 0]), 0).move == Pass()


def test_without_tabs_it_keeps_something_for_the_rent():
    game = market({"market_days": True}, cash=[PRINTED_TOTAL[HARBORSIDE], 900, 900])
    assert think(game, 0, "normal").move == Pass()


def test_its_remark_tells_nothing_of_its_answer_and_does_not_come_every_time():
    bids, passes = think(market(), 0), think(market(cash=[0, 900], tabs=[990, 0]), 0)
    assert bids.remark == passes.remark
    assert bids.remark.occasion is Occasion.MARKET
    assert think(market(round=4), 0, memory=bids.memory).remark is None


def test_with_tabs_an_expert_builds_to_the_last_buck_before_it_rolls():
    position = {"cash": [200, 900], "owners": WHOLE_SET}
    game = Game(rules=PARTY, **position)
    for _house in range(2):
        move = think(game, 0).move
        assert isinstance(move, Build)
        game.play((0, move))
    assert think(game, 0).move == Roll()
    assert think(Game(**position), 0).move == Roll()


@pytest.mark.parametrize("level", Level)
def test_it_mortgages_nothing_that_would_only_pay_its_tab(level):
    game = Game([(4, 6)], PARTY, cash=[0, 900], tabs=[500, 0], owners=WHOLE_SET | {39: 0})
    finish_turn(game, 0, level)
    assert not any(game.state.mortgaged)


def test_it_names_terms_that_the_askers_tab_allows():
    game = Game(rules=PARTY, cash=[0, 1500, 900], tabs=[300, 0, 0], owners={1: 1, 37: 1, 39: 0})
    offer = ask(game, 1, give=(39,)).offer
    assert offer.take.cash >= 400 - 60


def test_the_judge_adds_12_percent_of_the_rent_from_the_houses_that_it_could_afford():
    """A yardstick must not drift, so the rents are written out."""
    game = market()
    harborside, museum_mile = (appraise(game.state, 0, lot) for lot in (HARBORSIDE, MUSEUM_MILE))
    assert [affordable_houses(game.state, 0, lot) for lot in (HARBORSIDE, MUSEUM_MILE)] == [3, 0]
    assert Judge().move(game.state, 0) == Bid(
        {16: 560 + round(0.12 * harborside.built), 31: 920 + round(0.12 * museum_mile.bare)}
    )
    assert (harborside.built, museum_mile.bare) == (2663, 223)
    assert Passer().move(game.state, 0) == Pass()


@pytest.mark.parametrize("yardstick", [Judge, Passer])
def test_the_yardsticks_never_trade(yardstick):
    game = market().play((1, Offer(0, Bundle(500), Bundle())))
    assert yardstick().move(game.state, 0) == Reject(1, 1)


@pytest.mark.parametrize("cash", [3000, 1000, 600])
def test_a_sensible_range_is_a_real_span_that_can_be_paid(cash):
    state = market(cash=[cash, 900, 900, 900]).state
    low, high = appraise(state, 0, HARBORSIDE).sensible
    assert PRINTED_TOTAL[HARBORSIDE] <= low <= high - 30
    assert high <= highest_price(state, 0, HARBORSIDE)


def test_no_price_is_sensible_for_a_lot_that_would_leave_a_tab_and_no_houses():
    state = market(cash=[0, 900, 900], tabs=[300, 0, 0]).state
    assert highest_price(state, 0, HARBORSIDE)
    assert appraise(state, 0, HARBORSIDE).sensible is None


@pytest.mark.parametrize(("cash", "tab"), [(0, 1300), (0, 385), (0, 1), (5, 0)])
def test_the_sum_to_raise_for_a_lot_is_just_enough(cash, tab):
    def after(raised):
        left = cash - tab + raised
        return market(cash=[max(0, left), 900], tabs=[max(0, -left), 0]).state

    for lot in HARBORSIDE, MUSEUM_MILE:
        if highest_price(after(0), 0, lot) is None:
            short = short_at_market(after(0), 0, PRINTED_TOTAL[lot])
            assert highest_price(after(short), 0, lot)
            assert highest_price(after(short - 1), 0, lot) is None


def test_there_is_no_range_for_a_lot_that_cannot_be_paid_for():
    assert appraise(market(cash=[0, 900], tabs=[385, 0]).state, 0, HARBORSIDE).sensible is None


def test_an_expert_beats_judges_and_a_passer_loses_to_them():
    rules = RENT_PARTY.choose_rules("party", {}, over_days=True)
    assert simulate(RENT_PARTY, rules, ["expert", *["judge"] * 3], 24, seed=1).wins[0] >= 9
    assert simulate(RENT_PARTY, rules, ["passer", *["judge"] * 3], 40, seed=1).wins[0] <= 5
