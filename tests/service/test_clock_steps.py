"""When the machine's clock jumps, every deadline keeps the time that it had."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import (
    address_check,
    clock_steps,
    deadlines,
    faults,
    rebuild,
    receipts,
    uptime,
    visits,
)
from games.models import Outage, Pulse, sql
from notifications import history, outbox, planner, sender
from notifications.channels.base import Undelivered
from notifications.channels.mail import Mail
from notifications.models import Notice, Status
from tests.notifications.helpers import news, work
from tests.support.people import make_person
from tests.support.tables import Game, keep_alive, open_lobby

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def clock(time_machine, monkeypatch):
    """`run` lets time pass on a watching server, and `step` moves only the wall clock."""

    class Clock:
        offset = 0.0

        def step(self, **length):
            time_machine.shift(timedelta(**length))
            self.offset += timedelta(**length).total_seconds()

        def run(self, seconds):
            for _ in range(seconds):
                time_machine.shift(1)
                uptime.beat("web_at")
                deadlines.sweep()

    time_machine.move_to(timezone.now(), tick=False)
    found = Clock()
    monkeypatch.setattr(clock_steps, "_current_offset", lambda: found.offset)
    monkeypatch.setattr(clock_steps, "_offset", 0.0)
    keep_alive()
    return found


def left(game):
    visits.all_caught_up([game.table])
    return game.view().deadline - timezone.now()


def test_deadlines_fire_on_time_after_a_step_back(clock):
    game = Game(mode="live")
    clock.run(80)
    clock.step(hours=-1)
    clock.run(9)
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(seconds=1))
    clock.run(2)
    assert game.view().strikes == [1, 0, 0]
    assert rebuild.matches_log(game.table)
    assert [fault.kind for fault in faults.current()] == ["clock_step"]


def test_a_nudge_that_is_on_its_way_at_a_step_is_not_sent_again(clock):
    Game()
    planner.plan_due()
    assert list(iter(lambda: sender.lease(Mail()), []))
    clock.step(days=30)
    assert sender.lease(Mail()) == []


def step_during(monkeypatch, owner, name, step):
    """The next call of that function is overtaken by the step."""
    usual = getattr(owner, name)

    def overtaken(*arguments, **options):
        monkeypatch.setattr(owner, name, usual)
        step()
        return usual(*arguments, **options)

    monkeypatch.setattr(owner, name, overtaken)


@pytest.mark.parametrize("moment", ["lock_rows", "insert_events"])
def test_a_move_that_a_step_overtakes_is_stepped_once(clock, monkeypatch, moment):
    game = Game()
    step_during(monkeypatch, sql, moment, lambda: clock.step(days=-30))
    game.move(0, "forfeit")
    assert left(game) == timedelta(hours=24)
    notice = Notice.objects.get(person=game.people[1], kind="turn", is_open=True)
    assert (notice.created_at, notice.deadline) == (timezone.now(), game.view().deadline)


def test_a_heartbeat_that_a_step_overtakes_does_not_hide_it(clock, monkeypatch, time_machine):
    time_machine.shift(1)
    step_during(monkeypatch, Pulse, "locked", lambda: clock.step(days=30))
    uptime.beat("web_at")
    clock.run(1)
    assert [outage.cause for outage in Outage.objects.all()] == ["clock_step"]


def test_a_lease_that_a_step_overtakes_takes_nothing_that_is_on_its_way(clock, monkeypatch):
    Game()
    planner.plan_due()
    assert list(iter(lambda: sender.lease(Mail()), []))
    step_during(monkeypatch, sender, "due", lambda: clock.step(days=30))
    assert sender.lease(Mail()) == []


def refuse(channel, delivery):
    raise Undelivered(Status.RETRYING, "421")


@pytest.mark.parametrize("moment", ["posting", "planning", "checking", "sending", "pruning"])
def test_a_nudge_arrives_whenever_the_clock_runs_ahead(
    clock, time_machine, monkeypatch, mailoutbox, moment
):
    def step():
        clock.step(days=31)

    if moment == "posting":
        step()
    outbox.post([news(make_person())])
    if moment == "pruning":
        step()
        history.prune()
    elif moment == "planning":
        step_during(monkeypatch, planner, "_claim", step)
    elif moment == "checking":
        step_during(monkeypatch, sender, "deliver", step)
    with monkeypatch.context() as failing:
        failing.setattr(Mail, "send", refuse)
        if moment == "sending":
            step_during(failing, Mail, "send", step)
        work()
    clock.run(2)
    clock.step(days=-31)
    clock.run(1)
    time_machine.shift(Mail.lease)
    keep_alive()
    work()
    assert len(mailoutbox) == 1


@pytest.mark.parametrize("hours", [-1, 720])
def test_a_step_nudges_nobody_afresh(clock, hours):
    game = Game()
    game.move(1, "pause")
    posted = set(Notice.objects.filter(is_open=True).values_list("pk", flat=True))
    clock.step(hours=hours)
    clock.run(1)
    left(game)
    assert set(Notice.objects.filter(is_open=True).values_list("pk", flat=True)) == posted
    turn = Notice.objects.get(is_open=True, kind="turn")
    assert turn.deadline == game.view().deadlines[0]


def test_a_step_does_not_repeat_a_final_call(clock, later):
    game = Game(2)
    for seat, move in (0, "pause"), (1, "pause"), (0, "ready"):
        game.move(seat, move)
    later(days=14)
    game.move(0, "final_call")
    posted = Notice.objects.count()
    clock.step(hours=-1)
    clock.run(1)
    assert (left(game), Notice.objects.count()) == (timedelta(hours=48, seconds=-1), posted)


def test_a_wait_to_record_a_check_vouches_for_no_more_time(monkeypatch):
    before = timezone.now()
    step_during(monkeypatch, clock_steps, "record_if_any", lambda: time.sleep(1))
    address_check.record(timedelta(), "", player_got_in=False)
    assert Pulse.current().reached_at < before + timedelta(seconds=0.5)


def test_receipts_outlast_a_clock_that_runs_ahead(clock):
    person = make_person()
    receipts.once(person, "digest", lambda: (201, "first"))
    clock.step(days=30)
    receipts.prune()
    assert receipts.once(person, "digest", lambda: (201, "second")) == (201, "first")


def test_a_stop_after_a_step_back_is_given_back(clock, time_machine):
    game = Game(mode="live")
    clock.step(hours=-1)
    clock.run(10)
    time_machine.shift(timedelta(minutes=5))
    uptime.beat("web_at", restarted=True)
    clock.run(1)
    assert (game.view().strikes, left(game)) == ([0, 0, 0], timedelta(seconds=80))


def test_a_clock_that_is_fast_for_six_seconds_leaves_deadlines_as_they_were(clock, dice):
    days, live, played, lobby = Game(), Game(mode="live"), Game(), open_lobby(2)
    nudges = set(Notice.objects.filter(topic=days.id, is_open=True).values_list("pk", flat=True))
    clock.step(days=30)
    dice((4, 6))
    played.move(0, "roll")
    clock.run(6)
    clock.step(days=-30)
    clock.run(1)
    # The seconds in which the clock was in doubt are given back.
    assert (left(days), left(live)) == (timedelta(hours=24), timedelta(seconds=90))
    assert (left(played), list(played.view().asks)) == (timedelta(hours=24), [1])
    lobby = visits.all_caught_up([lobby])[0]
    assert lobby.lobby_until - timezone.now() == timedelta(hours=24)
    still_true = Notice.objects.still_true(timezone.now()).filter(topic=days.id)
    assert set(still_true.values_list("pk", flat=True)) == nudges


def test_a_step_forward_takes_none_of_a_pauses_safe_days(clock):
    game = Game(2)
    for seat in 0, 1:
        game.move(seat, "pause")
    clock.step(days=30)
    clock.run(20)
    visits.all_caught_up([game.table])
    assert game.view().pause.safe_until - timezone.now() == timedelta(days=14, seconds=-20)


def test_a_move_just_after_a_step_back_gets_a_whole_clock(clock, dice):
    game = Game()
    clock.step(hours=-5)
    dice((4, 6))
    game.move(0, "roll")
    clock.run(1)
    assert left(game) == timedelta(hours=24, seconds=-1)


def test_a_step_that_several_processes_see_is_recorded_once(clock, monkeypatch):
    clock.step(hours=-1)
    clock.run(1)
    monkeypatch.setattr(clock_steps, "_offset", 0.0)
    clock.run(1)
    assert Outage.objects.count() == 1


def test_a_step_back_while_the_server_was_stopped_is_found_at_its_start(clock):
    game = Game(mode="live")
    clock.step(hours=-1)
    clock_steps.start_watching()
    clock.run(1)
    assert left(game) == timedelta(seconds=89)
