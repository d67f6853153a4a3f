from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.building import Sale, sale
from games.rulesets.rent_party.moves import Bankrupt, Mortgage, Roll, Sell
from games.rulesets.rent_party.safe import raising_plan
from games.rulesets.rent_party.worth import liquidation_value
from tests.rent_party.helpers import Game


def landlord():
    owners = dict.fromkeys([1, 3, 5, 6, 8, 9, 12, 37, 39], 0)
    return Game(cash=[10, 0], owners=owners, houses={3: 1, 1: 1, 39: 1}).view(0)


def test_the_plan_takes_odd_deeds_then_bare_sets_then_buildings_cheapest_first():
    view = landlord()
    plan = raising_plan(view, 0, 10_000)
    assert [step.move for step in plan] == [
        *map(Mortgage, [12, 5, 6, 8, 9]),
        *[Sell(1), Sell(3), Mortgage(1), Mortgage(3)],
        *[Sell(39), Mortgage(37), Mortgage(39)],
    ]
    assert 10 + sum(step.raises for step in plan) == liquidation_value(view, 0) == 930
    assert view == landlord()


def test_the_plan_stops_once_covered():
    assert [step.raises for step in raising_plan(landlord(), 0, 185)] == [75, 100]


def test_a_hopeless_debtor_goes_bankrupt_as_they_stand():
    game = Game(cash=[0, 0], owners={1: 0}, dice=[(1, 3)]).play((0, Roll()))
    assert RENT_PARTY.safe_move(game.state, 0) == Bankrupt()


def test_a_sale_in_a_shortage_can_be_previewed():
    houses = dict.fromkeys([6, 8, 9, 11, 13, 14], 4) | {37: 3, 39: 2, 1: 5, 3: 5}
    view = Game(cash=[0, 0], owners=dict.fromkeys(houses, 0), houses=houses).view(0)
    assert sale(view, 1) == Sale({1: 1, 3: 2}, refund=175, shortage=True)
