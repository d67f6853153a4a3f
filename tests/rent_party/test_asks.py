import pytest

from games.rulesets.base import Forfeit, Timing
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import (
    Accept,
    Bid,
    Build,
    Bundle,
    Buy,
    Decline,
    EndTurn,
    Mortgage,
    Offer,
    Pass,
    Roll,
)
from tests.rent_party.helpers import Game

LUMBER_END = {1: 0, 3: 0}


def test_building_mortgaging_trading_and_a_bystanders_exit_leave_an_ask_as_it_was():
    game = Game(cash=[500] * 3, owners={**LUMBER_END, 5: 1})
    before = game.ask(0)
    game.play((0, Build(1)), (1, Mortgage(5)), (1, Offer(0, Bundle(5))), (0, Accept(1)))
    assert game.play((2, Forfeit())).ask(0) == before


def test_the_turn_count_rises_only_when_a_turn_ends():
    game = Game(cash=[500] * 2, dice=[(5, 5), (4, 6)])
    asks = [game.ask(0), game.play((0, Roll())).ask(0), game.play((0, Roll())).ask(0)]
    assert [ask.timing for ask in asks] == [Timing.TURN, Timing.TURN, Timing.CLOSING]
    assert len({ask.id for ask in asks}) == 3
    assert {ask.turn for ask in asks} == {game.play((0, EndTurn())).ask(1).turn - 1}


def test_an_open_lot_keeps_one_id_and_beats_with_each_bid_or_restart():
    game = Game(cash=[500] * 4, dice=[(2, 4)]).play((0, Roll()), (0, Decline()))
    asks = [game.ask(0), game.play((1, Bid({6: 5}))).ask(2)]
    assert game.ask(1) is None
    assert game.play((3, Pass())).ask(2) == asks[1]
    asks.append(game.play((1, Forfeit())).ask(3))
    assert {(ask.id, ask.timing) for ask in asks} == {(asks[0].id, Timing.OPEN)}
    assert len({ask.beat for ask in asks}) == 3


def test_a_sealed_ask_is_unchanged_by_other_answers():
    game = Game(cash=[500] * 3, dice=[(2, 4)], rules={"sealed_bids": True})
    before = game.play((0, Roll()), (0, Decline())).ask(0)
    assert before.timing == Timing.SEALED
    assert game.play((1, Bid({6: 5}))).ask(0) == before


def test_a_debt_runs_on_the_turn_clock_only_on_ones_own_turn():
    own = Game(cash=[0, 0], owners={1: 0}, dice=[(1, 3)])
    other = Game(cash=[0, 0], owners={1: 1}, dice=[(1, 1)], cards={"mail": ["collect_each:10"]})
    assert own.play((0, Roll())).ask(0).timing == Timing.TURN
    assert other.play((0, Roll())).ask(1).timing == Timing.OFF_TURN


@pytest.mark.parametrize(
    ("cash", "rules", "answer", "lingers"),
    [
        (150, {}, Buy(), True),
        (149, {}, Buy(), False),
        (149, {"turn_only_trading": True}, Buy(), True),
        (500, {"no_auctions": True, "turn_only_trading": True}, Decline(), False),
    ],
)
def test_a_turn_lingers_after_a_purchase_with_something_left_to_do(cash, rules, answer, lingers):
    game = Game(cash=[cash, 0], owners=LUMBER_END, dice=[(2, 4)], rules=rules)
    assert game.play((0, Roll()), (0, answer)).ask(0).linger is lingers


def test_legal_moves_come_answers_first_and_forfeit_last():
    game = Game(cash=[500] * 2, owners={5: 0}, dice=[(2, 4)])
    game.play((0, Roll()), (1, Offer(0, Bundle(5))))
    assert [move.__struct_config__.tag for move in RENT_PARTY.legal(game.state, 0)] == [
        "buy",
        "decline",
        "mortgage",
        "accept",
        "reject",
        "forfeit",
    ]
    assert RENT_PARTY.prompt(game.view(), 0).render() == "You’re on Turnip Street: buy for 100?"
