from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.actions import deadlines, uptime
from games.errors import Stale
from games.models import Outage, Table
from tests.support.people import client_for
from tests.support.tables import Game, keep_alive, open_lobby

pytestmark = pytest.mark.django_db


def left(game):
    return game.view().deadline - timezone.now()


def test_the_sweep_plays_a_missed_turn_with_nobody_online(later, dice):
    game = Game()
    dice((4, 6))
    later(hours=23, minutes=59)
    assert game.view().strikes == [0, 0, 0]
    later(minutes=1)
    assert (game.view().strikes, list(game.view().asks)) == ([1, 0, 0], [1])


def test_a_move_after_its_deadline_finds_the_turn_played(later, dice):
    game = Game()
    dice((4, 6))
    later(hours=24, sweep=False)
    with pytest.raises(Stale):
        game.move(0, "roll")
    assert game.view().strikes == [1, 0, 0]


@pytest.mark.parametrize("first", ["web", "sweep", "player"])
def test_a_laptop_that_slept_costs_nobody_a_turn(later, time_machine, dice, first):
    game, waiting = Game(), open_lobby(1)
    later(hours=20)
    time_machine.shift(timedelta(days=3))
    dice((2, 4))
    wake = {
        "web": lambda: uptime.beat("web_at"),
        "sweep": deadlines.sweep,
        "player": lambda: game.move(0, "roll"),
    }
    for step in (first, "web", "sweep", "sweep"):
        wake[step]()
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(hours=4))
    assert Outage.objects.count() == 1
    waiting.refresh_from_db()
    assert (waiting.status, waiting.lobby_until - timezone.now()) == ("lobby", timedelta(hours=4))


def test_nothing_expires_while_the_web_side_is_down(later, time_machine):
    game = Game(mode="live")
    later(seconds=85)
    for _ in range(10):
        time_machine.shift(timedelta(seconds=5))
        deadlines.sweep()
    uptime.beat("web_at")
    deadlines.sweep()
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(seconds=30))


def test_a_quick_restart_is_given_back_too(later, time_machine):
    game = Game(mode="live")
    later(seconds=87)
    time_machine.shift(timedelta(seconds=6))
    deadlines.sweep()
    uptime.beat("web_at", restarted=True)
    deadlines.sweep()
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(seconds=30))


def test_the_home_page_shows_the_deadline_after_an_outage(later, time_machine):
    game = Game()
    later(hours=1)
    time_machine.shift(timedelta(hours=5))
    uptime.beat("web_at")
    deadlines.sweep()
    card = client_for(game.people[0]).get("/").context["waiting"][0]
    assert card.deadline - timezone.now() == timedelta(hours=23)


def test_a_broken_table_stops_no_other_and_its_players_lose_nothing(later):
    broken, sound = Game(), Game()
    snapshot = broken.table.snapshot
    Table.objects.filter(pk=broken.id).update(snapshot="{")
    later(hours=24)
    assert (sound.view().strikes, broken.table.failures) == ([1, 0, 0], 1)
    assert client_for(broken.people[0]).get("/").status_code == 200
    Table.objects.filter(pk=broken.id).update(snapshot=snapshot)
    later(hours=2)
    assert (broken.view().strikes, left(broken)) == ([0, 0, 0], timedelta(hours=1))
    assert broken.table.failures == 0


def test_healthz_needs_a_recent_sweep(time_machine):
    assert Client().get("/healthz").status_code == 503
    keep_alive()
    assert Client().get("/healthz").status_code == 200
    time_machine.move_to(timezone.now() + timedelta(seconds=11))
    assert Client().get("/healthz").status_code == 503


def test_a_sweep_says_when_it_may_have_left_some(later, monkeypatch):
    monkeypatch.setattr(deadlines, "BATCH", 2)
    monkeypatch.setattr(deadlines, "SWEEP_SECONDS", 3600)
    games = [Game(2) for _ in range(3)]
    later(hours=24, sweep=False)
    assert [deadlines.sweep(), deadlines.sweep()] == [True, False]
    assert [game.view().strikes for game in games] == [[1, 0]] * 3


def test_a_deadline_just_after_the_web_side_dies_does_not_fire(later, time_machine):
    game = Game(mode="live")
    later(seconds=89)
    for _ in range(5):
        time_machine.shift(timedelta(seconds=1))
        deadlines.sweep()
    uptime.beat("web_at", restarted=True)
    deadlines.sweep()
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(seconds=30))
