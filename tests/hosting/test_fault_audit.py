"""Each zero of the fault benchmark comes from a check that can fail."""

import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks.support import audit, fault_plan
from benchmarks.support.api_players import Acknowledged
from benchmarks.support.killable_site import Fault
from benchmarks.support.mailbox import Arrival
from benchmarks.support.site_clock import DAY, HOUR, SiteClock
from games.models import Outage, Table
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_lost_and_doubled_moves_are_found():
    game = Game()
    before = game.table.version
    game.move(0, "roll")
    roll = Acknowledged(str(game.id), 0, before, game.table.version)
    assert audit.moves([roll]) == {"lost_moves": 0, "doubled_moves": 0}
    assert audit.moves([roll, roll]) == {"lost_moves": 1, "doubled_moves": 0}
    assert audit.moves([]) == {"lost_moves": 0, "doubled_moves": 1}


def mail(to, at, words="Your move"):
    return Arrival(to, f"Message-ID: <1@example.org>\n\n{words}".encode(), at)


@pytest.mark.parametrize("kind", ["web", "proxy_stopped", "proxy_wrong", "disk_full"])
@pytest.mark.parametrize("credited", [True, False])
def test_a_strike_is_unfair_unless_the_outage_was_credited(later, credited, kind):
    Game()
    start = timezone.now() + timedelta(hours=1)
    end = start + timedelta(hours=2)
    if credited:
        Outage.objects.create(start=start, end=end)
    later(hours=24)
    later(hours=2)
    found = audit.strikes([Fault(kind, start.timestamp(), end.timestamp())])
    assert (found["strikes"], found["outage_strikes"]) == (1, 0 if credited else 1)


@pytest.mark.parametrize(("down_since", "unfair"), [(-3, 1), (-0.5, 0), (1, 0)])
def test_no_deadline_may_fire_with_the_proxy_down_however_briefly(later, down_since, unfair):
    game = Game()
    later(hours=24)
    struck_at = game.table.events.last().at.timestamp()
    found = audit.strikes([Fault("proxy", struck_at + down_since, struck_at + 2)])
    assert (found["strikes"], found["outage_strikes"]) == (1, unfair)


@pytest.mark.parametrize(("told_after_hours", "unfair"), [([], 1), ([13], 1), ([11], 0)])
def test_a_strike_is_unfair_unless_the_mail_left_half_the_time(later, told_after_hours, unfair):
    address, start = Game().people[0].email, timezone.now().timestamp()
    later(hours=24)
    arrivals = [mail(address, start + hours * HOUR) for hours in told_after_hours]
    found = audit.strikes([], arrivals, [audit.Owed("turn", "mail", address, "Your move")])
    assert (found["strikes_after_mail"], found["outage_strikes"]) == (1, unfair)


def test_a_strike_that_a_step_of_the_clock_brought_on_is_unfair(later, tmp_path, time_machine):
    clock = SiteClock(tmp_path / "clock")
    Game()
    start = timezone.now()
    clock.step(DAY)
    later(hours=24)
    time_machine.move_to(start + timedelta(minutes=1))
    assert audit.strikes([])["outage_strikes"] == 0
    assert audit.strikes([], real=clock.real)["outage_strikes"] == 1


def test_lost_and_needlessly_repeated_nudges_are_found():
    device = "https://127.0.0.1/push/1"
    owed = [
        audit.Owed("turn", "mail", "ada", "Your move"),
        audit.Owed("turn", "mail", "ben", "Your move"),
        audit.Owed("offer", "push", device, "an offer"),
        audit.Owed("result", "push", device, "You won"),
    ]
    arrivals = [*(mail("ada", at) for at in (10, 50, 90)), Arrival(device, b"an offer", 20)]
    found = audit.nudges(owed, arrivals, [Fault("worker", 10.1, 13)])
    assert (found["lost_nudges"], found["lost_turn_by_mail"]) == (2, 1)
    assert found["lost_result_by_push"] == 1
    assert (found["repeated_nudges"], found["unexplained_repeats"]) == (2, 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_stack_has_each_long_fault_twice_in_a_hundred(seed):
    kinds = (*fault_plan.RESTARTS, *fault_plan.LONG_FAULTS)
    steps = fault_plan.plan(100, kinds, random.Random(seed))
    counts = Counter(kind for step in steps for kind in step)
    assert counts.total() == 100
    assert {counts[kind] for kind in fault_plan.LONG_FAULTS} == {2}
    assert fault_plan.plan(2, ["disk_full"], random.Random(seed)) == [["disk_full"]] * 2


def test_a_stuck_table_and_a_wrong_snapshot_are_found():
    game = Game()
    assert (audit.stuck_tables(2, 0), audit.verify_failures()) == (0, 0)
    game.rig(cash={0: 1})
    Table.objects.update(clock_speed=2)
    assert (audit.stuck_tables(2, 0), audit.verify_failures()) == (1, 1)
