"""While moves cannot be stored, no clock runs, even if the heartbeat still fits."""

from contextlib import contextmanager
from datetime import timedelta

import psycopg
import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.actions import deadlines, faults, storage_faults, uptime
from games.models import Outage
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def events_failing_with(error):
    def fail(execute, sql, *more):
        if "INSERT" in sql and "games_event" in sql:
            raise OperationalError from error
        return execute(sql, *more)

    with connection.execute_wrapper(fail):
        yield


@pytest.fixture
def run(later, time_machine, monkeypatch):
    monkeypatch.setattr(storage_faults, "_failed_at", None)

    def run_for(seconds):
        for _ in range(seconds):
            time_machine.shift(1)
            uptime.beat("web_at")
            deadlines.sweep()

    return run_for


def try_to_roll(game):
    with pytest.raises(OperationalError):
        game.move(0, "roll")


def test_one_failed_move_stops_the_clocks_until_there_is_room_again(run, later):
    game = Game(mode="live")
    later(seconds=50)
    with events_failing_with(psycopg.errors.DiskFull()):
        try_to_roll(game)
        run(60)
        assert [fault.kind for fault in faults.current()] == ["storage"]
    run(5)
    assert (game.view().strikes, faults.current()) == ([0, 0, 0], [])
    assert game.view().deadline - timezone.now() > timedelta(seconds=35)
    assert Outage.objects.get().cause == "storage"


def test_an_error_that_is_one_tables_own_stops_no_clock(run, later):
    game, other = Game(mode="live"), Game(mode="live")
    later(seconds=89)
    with events_failing_with(psycopg.errors.LockNotAvailable()):
        try_to_roll(game)
    run(2)
    assert (other.view().strikes, Outage.objects.count()) == ([1, 0, 0], 0)


def test_after_seven_days_it_holds_the_clocks_no_longer(run, later):
    game = Game()
    later(hours=1)
    with events_failing_with(psycopg.errors.DiskFull()):
        try_to_roll(game)
        run(1)
        later(days=7, sweep=False)
        assert uptime.is_down(timezone.now())
        run(2)
        assert not uptime.is_down(timezone.now())
