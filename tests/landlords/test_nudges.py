"""Each window nudges those it waits for, and warns only where a strike is at stake."""

import pytest

from tests.service.test_nudges import open_to
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def calls(person):
    return [notice.line for notice in open_to(person) if notice.title == "Your move"]


def test_each_window_nudges_and_only_the_last_chance_warns_of_a_forfeit(later):
    game = Game(2, game="landlords")
    ada, ben = game.people
    assert calls(ada) == calls(ben) == ["The game has started. Round 1: the market is open."]
    later(hours=24)
    later(hours=24)
    assert game.view().strikes == [1, 1]
    assert calls(ben) == ["Round 2: the market is open."]
    game.move(0, "offer", to=1, clauses=[{"clause": "truce", "by": 0, "rounds": 1}])
    later(hours=24)
    assert calls(ada)[0].startswith("The council votes on")
    assert calls(ben) == [f"{calls(ada)[0]} Miss this turn and you forfeit the game."]
