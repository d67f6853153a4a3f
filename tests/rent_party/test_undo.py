"""A move on a deed can be undone at no cost, until anything else happens."""

from random import Random

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import (
    Build,
    Bundle,
    Decline,
    Mortgage,
    Offer,
    Pass,
    Roll,
    Sell,
    Undo,
    Unmortgage,
)
from tests.rent_party.helpers import Game, copy_of

OWNERS = {1: 0, 3: 0, 5: 0, 12: 0, 15: 1, 37: 1, 39: 1}


def can_undo(game, seat=0):
    if Undo() in RENT_PARTY.legal(game.state, seat):
        return True
    with pytest.raises(RuleViolation):
        game.play((seat, Undo()))
    return False


def undoes_exactly(game, random):
    """Makes a random run of moves, and returns through each position on the way."""
    positions = []
    for _ in range(12):
        legal = RENT_PARTY.legal(game.state, 0)
        positions.append(copy_of(game.state))
        on_deeds = [one for one in legal if isinstance(one, Build | Sell | Mortgage | Unmortgage)]
        game.play((0, random.choice(on_deeds)))
    for position in reversed(positions):
        assert game.play((0, Undo())).state == position
    assert not can_undo(game)


@pytest.mark.parametrize("houses", [{}, {1: 4, 3: 4}, {1: 5, 3: 5}])
def test_a_run_is_undone_through_every_position(houses):
    for seed in range(10):
        game = Game(cash=[900, 900], owners=OWNERS, houses=houses, mortgaged=[12])
        undoes_exactly(game, Random(seed))


@pytest.mark.parametrize("cash", [0, 300])
def test_a_run_that_pays_off_a_tab_at_a_market_is_undone_exactly(cash):
    rules = {"market_days": True, "tabs": True, "round_limit": 15}
    for seed in range(10):
        game = Game(
            rules=rules,
            cash=[cash, 900],
            tabs=[130, 0],
            market=True,
            lots=[5, 6, 1, 11, 16, 21, 26, 31, 37],
            owners=OWNERS | dict.fromkeys([21, 23, 24], 0),
            houses={1: 5, 3: 5},
        )
        undoes_exactly(game, Random(seed))


def test_hotels_that_a_shortage_brought_down_go_back_up():
    others = dict.fromkeys([6, 8, 9, 11, 13, 14, 37, 39], 4)
    game = Game(cash=[0, 0], owners=OWNERS | dict.fromkeys(others, 1), houses=others | {1: 5, 3: 5})
    before = copy_of(game.state)
    assert game.play((0, Sell(1))).state.houses[1:4] == [0, 0, 0]
    assert game.play((0, Undo())).state == before
    assert game.story()[-1].endswith("undid selling on Puddle Lane.")


@pytest.mark.parametrize(
    "then", [(0, Roll()), (1, Build(37)), (1, Mortgage(15)), (1, Offer(0, Bundle(5)))]
)
def test_anything_else_makes_it_final(then):
    game = Game(cash=[500, 500], owners=OWNERS, dice=[(4, 6)]).play((0, Mortgage(5)))
    assert (can_undo(game), can_undo(game, 1)) == (True, False)
    game.play(then)
    if can_undo(game, 1):
        game.play((1, Undo()))
    assert not can_undo(game)


def test_a_refused_move_leaves_it_open_and_a_departure_does_not():
    game = Game(cash=[500, 500, 500], owners=OWNERS).play((0, Mortgage(5)))
    with pytest.raises(RuleViolation):
        game.play((1, Roll()))
    assert can_undo(game)
    RENT_PARTY.remove(game.state, [2], game.dice)
    assert not can_undo(game)


def test_raising_a_debt_can_be_undone_until_it_is_paid():
    game = Game(cash=[90, 0], owners=OWNERS, dice=[(1, 3)]).play((0, Roll()))
    ask = game.ask(0)
    game.play((0, Mortgage(1)), (0, Undo()), (0, Mortgage(5)))
    assert (game.ask(0), can_undo(game)) == (ask, True)
    game.play((0, Mortgage(12)))
    assert (game.state.debts, can_undo(game)) == ([], False)


def test_an_open_auction_does_not_stand_in_the_way_but_an_answer_does():
    game = Game(cash=[500, 500], owners=OWNERS, dice=[(2, 4)], rules={"sealed_bids": True})
    game.play((0, Roll()), (0, Decline()), (0, Mortgage(5)), (0, Mortgage(12)), (0, Undo()))
    assert not can_undo(game.play((1, Pass())))


def test_an_offer_that_lapsed_stays_lapsed():
    game = Game(cash=[500, 500], owners=OWNERS).play((1, Offer(0, Bundle(9), Bundle(deeds=(5,)))))
    state = game.play((0, Mortgage(5)), (0, Undo())).state
    assert (state.cash[0], state.mortgaged[5], state.offers) == (500, False, [])
