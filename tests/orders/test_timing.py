"""When orders play: how far ahead, around visits and offers, and never into a strike."""

from datetime import timedelta

import pytest

from benchmarks import pace
from games.pages.rent_party.outlook import PACE
from games.table import alarms, orders
from games.table.facts import Struck
from games.table.terms import Mode
from tests.orders.helpers import MOVING, Absent


@pytest.fixture
def bench():
    table = Absent(2)
    table.stand_still()
    return table


def test_orders_run_out_so_an_absent_player_meets_the_clock(bench):
    bench.give(1, MOVING, turns_ahead=10)
    bench.give(0, MOVING, turns_ahead=2)
    assert (bench.rolls(0), bench.waiting) == (2, {0: "roll"})
    assert "played their 2 turns" in orders.why_stopped(bench.engine, 0).render()
    bench.wait(hours=49)
    assert bench.view().winners == [1]


def test_a_visit_renews_them_and_its_own_turn_does_not_count(bench):
    bench.give(1, MOVING, turns_ahead=10)
    bench.give(0, MOVING, turns_ahead=2)
    bench.visit(0)
    bench.wait(seconds=119)
    assert bench.rolls(0) == 2, "There is time to take the turn by hand."
    bench.wait(hours=1)
    during_the_visit = 3  # At 0, 2 and 4 minutes.
    assert bench.rolls(0) == 2 + during_the_visit + 2


def test_tabs_left_open_slow_the_table_down_and_renew_nothing(bench):
    bench.disconnected = set()
    bench.give(0, MOVING)
    bench.give(1, MOVING)
    bench.wait(minutes=5)
    assert bench.rolls(0) + bench.rolls(1) == 2
    bench.wait(hours=5)
    assert (bench.rolls(0), bench.rolls(1)) == (3, 3)


def test_someone_watching_sees_another_players_turn_at_a_pace(bench):
    bench.disconnected = {0}
    bench.give(0, MOVING)
    assert alarms.wake_at(bench.engine) == bench.engine.now + timedelta(seconds=2)


def test_a_long_run_is_played_in_batches():
    bench = Absent(6)
    bench.stand_still()
    for seat in reversed(range(6)):
        bench.give(seat, MOVING, turns_ahead=10)
    assert len(bench.engine.entries) <= orders.BATCH + 2
    bench.wait(seconds=5)
    assert [bench.rolls(seat) for seat in range(6)] == [10] * 6


def test_a_turn_by_orders_clears_strikes(bench):
    bench.wait(hours=24)
    bench.give(0, MOVING)
    assert bench.table.strikes == [1, 0]
    bench.move(1, "roll")
    assert bench.table.strikes == [0, 0]


def test_an_unseen_offer_holds_them_back_once_between_visits(bench):
    bench.give(1, MOVING)
    for offer, rolls in [(5, 0), (6, 2)]:
        bench.move(0, "offer", to=1, give={"cash": offer})
        bench.move(0, "roll")
        assert bench.rolls(1) == rolls
        bench.wait(hours=3)
    assert bench.rolls(1) == 2


def test_an_offer_that_was_seen_or_withdrawn_holds_nothing(bench):
    bench.give(1, MOVING)
    bench.move(0, "offer", to=1, give={"cash": 5})
    bench.visit(1)
    bench.wait(minutes=10)
    bench.move(0, "roll")
    assert bench.rolls(1) == 1
    bench.move(0, "offer", to=1, give={"cash": 6})
    bench.move(0, "roll")
    bench.move(0, "withdraw", to=1)
    assert bench.rolls(1) == 2


def test_a_hold_never_runs_into_a_strike(bench):
    bench.wait(hours=22)
    bench.move(1, "offer", to=0, give={"cash": 5})
    bench.give(0, MOVING)
    bench.wait(hours=3)
    assert (bench.rolls(0), bench.facts(Struck)) == (1, [])


def test_nothing_plays_in_a_pause(bench):
    bench.visit(0)
    bench.all_move("pause")
    bench.give(0, MOVING)
    bench.wait(days=3)
    assert bench.rolls(0) == 0
    bench.all_move("ready")
    bench.wait(minutes=3)
    assert bench.rolls(0) == 1


@pytest.mark.parametrize("speed", [1, 5])
def test_a_live_player_has_seconds_to_step_in_and_then_the_turn_is_ended(speed):
    bench = Absent(2, mode=Mode.LIVE, speed=speed)
    bench.stand_still()
    bench.disconnected = set()
    bench.give(0, MOVING)
    bench.wait(seconds=14 / speed)
    assert bench.rolls(0) == 0
    bench.wait(seconds=4 / speed)
    assert bench.waiting == {1: "roll"}


@pytest.mark.parametrize("plan", pace.PLANS)
def test_the_estimates_follow_the_benchmark(plan):
    days = pace.measure(plan, *pace.SETTINGS["four_players"], games=15)["median_days"]
    assert days == pytest.approx(PACE.days_a_turn[plan] * 80, rel=0.3)
