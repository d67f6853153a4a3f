"""The yardstick plays as it is defined."""

import pytest

from games.rulesets.rent_party.cpu.collector import Collector
from games.rulesets.rent_party.moves import (
    Accept,
    Bid,
    Build,
    Bundle,
    Buy,
    Decline,
    Offer,
    PayJail,
    Reject,
    Roll,
    Unmortgage,
)
from tests.rent_party.helpers import Game


def move(game, seat=0):
    return Collector().move(game.state, seat)


@pytest.mark.parametrize(
    ("cash", "owners", "expected"),
    [(300, {}, Buy()), (299, {}, Decline()), (100, {8: 0, 9: 0}, Buy())],
)
def test_buying(cash, owners, expected):
    assert move(Game(cash=[cash, 0], owners=owners, dice=[(2, 4)]).play((0, Roll()))) == expected


@pytest.mark.parametrize(("owners", "bid"), [({}, 100), ({8: 1, 9: 1}, 450)])
def test_bidding(owners, bid):
    game = Game(cash=[0, 900], owners=owners, dice=[(2, 4)], rules={"sealed_bids": True})
    assert move(game.play((0, Roll()), (0, Decline())), 1) == Bid({6: bid})


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ({"cash": [200, 0], "at": [10, 0], "jail": {0: 0}}, PayJail()),
        ({"cash": [199, 0], "at": [10, 0], "jail": {0: 0}}, Roll()),
        ({"cash": [900, 0], "owners": {1: 0, 3: 0, 5: 0}, "mortgaged": [5]}, Build(1)),
        ({"cash": [249, 0], "owners": {1: 0, 3: 0}}, Roll()),
        ({"cash": [310, 0], "owners": {5: 0}, "mortgaged": [5]}, Unmortgage(5)),
        ({"cash": [900, 0], "owners": {1: 0, 3: 1}}, Offer(1, Bundle(90), Bundle(0, (3,)))),
        (
            {"cash": [900, 0], "owners": {37: 0, 39: 1, 1: 0, 3: 1}},
            Offer(1, Bundle(340, (1,)), Bundle(0, (39,))),
        ),
    ],
)
def test_before_rolling(position, expected):
    assert move(Game(**position)) == expected


@pytest.mark.parametrize(
    ("give", "take", "reply"),
    [
        (Bundle(0, (1,)), Bundle(500, (39,)), Accept),
        (Bundle(1000), Bundle(0, (39,)), Reject),
        (Bundle(201), Bundle(0, (5,)), Accept),
        (Bundle(200), Bundle(0, (5,)), Reject),
        (Bundle(1000, (1,)), Bundle(0, (6,)), Reject),
    ],
)
def test_replies(give, take, reply):
    game = Game(cash=[1000] * 2, owners={37: 0, 1: 0} | dict.fromkeys([39, 3, 5, 6, 8, 9], 1))
    assert move(game.play((0, Offer(1, give, take))), 1) == reply(0, 1)
