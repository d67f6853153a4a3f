"""A refusal leaves nothing behind, however far its action had come."""

import pytest

from games.actions import play
from games.actions.locking import lock_table
from games.errors import Illegal
from games.rulesets.rent_party.moves import Mortgage
from tests.guards.world import stored
from tests.pages import scenes
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def mortgage(game, *spaces):
    plan = [Mortgage(space) for space in spaces]
    play.submit(play.MoveRequest(game.id, game.people[0], plan, decision=game.view(0).decision))


def test_a_plan_with_an_illegal_step_plays_none(dice):
    game = scenes.debt(dice)
    before = stored()
    with pytest.raises(Illegal):
        mortgage(game, 8, 39)
    assert stored() == before


def test_a_plan_that_covers_its_debt_early_is_done(dice):
    game = scenes.land(scenes.crowded(), dice, 13, cash={0: 620})
    mortgage(game, 5, 28, 8)
    mortgaged = game.view().game.mortgaged
    assert [mortgaged[space] for space in (5, 28, 8)] == [True, False, False]
    assert game.view().game.cash[0] < 100


def test_a_refusal_undoes_its_own_writes_but_not_the_deadline(later, dice):
    game = Game(2)
    dice((4, 6))
    later(hours=25, sweep=False)
    with pytest.raises(Illegal), lock_table(game.id) as locked:  # noqa: PT012
        locked.table.title = "Changed"
        locked.table.seats.update(nickname="Changed")
        raise Illegal("No.")
    assert "Changed" not in str(stored())
    assert game.view().strikes == [1, 0]
