"""Which nudges a table posts. tests/notifications covers how they are delivered."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import deadlines, uptime
from games.models import Table
from notifications.models import Notice
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def open_to(person):
    return list(Notice.objects.still_true(timezone.now()).filter(person=person).order_by("pk"))


def titles(game):
    return [[notice.title for notice in open_to(person)] for person in game.people]


@pytest.fixture
def game():
    """Past the news of its start."""
    started = Game(3)
    Notice.objects.filter(kind="lobby").delete()
    return started


def test_the_host_hears_who_sat_down_and_when_the_invite_will_expire(later):
    table = open_lobby(3)
    assert [notice.title for notice in open_to(table.host)] == ["Cleo sat down"]
    later(hours=21)
    assert [notice.title for notice in open_to(table.host)] == ["Your invite is about to expire"]
    later(hours=3)
    closed = "The lobby closed before the game began"
    assert [notice.title for notice in open_to(table.host)] == [closed]


def test_the_start_is_one_nudge_each():
    game = Game(3)
    assert titles(game) == [["Your move"], ["The game has started."], ["The game has started."]]
    assert open_to(game.people[0])[0].line.startswith("The game has started. ")


def test_a_nudge_gives_the_decision_its_deadline_and_one_reminder(game, dice):
    dice((2, 4))
    game.move(0, "roll")
    [notice] = open_to(game.people[0])
    assert notice.line == "You’re on Turnip Street: buy for 100?"
    assert (notice.deadline, len(notice.reminders)) == (game.view(0).deadline, 1)


def test_an_answer_withdraws_its_nudge_and_disturbs_no_other(game, dice):
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    [before] = open_to(game.people[2])
    game.move(1, "bid", bids={6: 77})
    assert titles(game) == [["Your bid"], [], ["Your bid"]]
    assert open_to(game.people[2]) == [before]


def test_an_offer_and_its_answer_are_nudged_without_its_terms(game):
    game.move(1, "offer", to=2, give={"cash": 777})
    assert titles(game)[2] == [f"{game.people[1].name} made you an offer"]
    game.move(2, "reject", by=1)
    assert titles(game)[1:] == [[f"News of your offer to {game.people[2].name}"], []]
    assert not Notice.objects.filter(line__contains="777").exists()


def test_a_strike_says_plainly_that_the_next_one_forfeits(game, later, dice):
    dice((4, 6))
    later(hours=24)
    [notice] = open_to(game.people[0])
    assert "Miss your next turn and you forfeit" in notice.line


def test_each_step_of_a_pause_nudges_those_who_must_act(game, later):
    game.move(0, "pause", return_at=timezone.now() + timedelta(days=2))
    game.move(1, "pause")
    assert titles(game)[1:] == [[], [f"{game.people[0].name} asks for a pause"]]
    game.move(2, "pause")
    game.move(1, "ready")
    assert titles(game) == [[], [], []]
    later(days=2)
    assert titles(game) == [["Time to come back"]] * 3
    later(days=12)
    assert titles(game) == [["The pause has lasted 14 days"]] * 3
    game.move(1, "final_call")
    assert titles(game) == [["Final call"], [], ["Final call"]]
    assert len(open_to(game.people[0])[0].reminders) == 2
    game.move(0, "ready")
    later(hours=48)
    assert titles(game) == [["Your move"], ["The pause is over."], ["You are out of the game"]]


def test_the_result_replaces_everything(game):
    game.move(1, "offer", to=2, give={"cash": 1})
    game.move(0, "forfeit")
    game.move(1, "forfeit")
    assert titles(game) == [["The game is over"], ["The game is over"], ["You won!"]]


def test_an_outage_moves_a_nudges_deadline_without_nudging_again(later, time_machine):
    game = Game(2)
    later(hours=1)
    [before] = open_to(game.people[0])
    time_machine.shift(timedelta(days=2))
    uptime.beat("web_at")
    deadlines.sweep()
    [after] = open_to(game.people[0])
    assert (after.pk, after.deadline) == (before.pk, before.deadline + timedelta(days=2))


def test_the_groups_chat_hears_whose_move_it_is(game, dice):
    Table.objects.update(tells_group=True)
    dice((4, 6))
    game.move(0, "roll")
    assert [notice.line for notice in open_to(None)] == [f"It is {game.people[1].name}’s move."]
