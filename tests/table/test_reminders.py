"""Reminding, and giving more time, on the pure table."""

from datetime import time, timedelta

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party.rules import PRESETS
from games.table import extensions, play, unfair_misses
from games.table.grace import QuietHours
from games.table.moves import GiveTime, Remind
from games.table.terms import Mode
from tests.table.bench import NOON, PLAIN, TURNIP, Bench

DAY = timedelta(days=1)


def listed(bench, seat, kind):
    return [move.to for move in play.legal(bench.engine, seat) if isinstance(move, kind)]


def refusal(bench, seat, name, to):
    before = bench.stored()
    with pytest.raises(RuleViolation) as refused:
        bench.move(seat, name, to=to)
    assert bench.stored() == before
    return refused.value.reason.render()


@pytest.mark.parametrize("speed", [1, 60])
def test_a_seat_is_reminded_once_in_six_hours_whoever_asks(speed):
    bench = Bench(speed=speed)
    bench.move(1, "remind", to=0)
    bench.wait(hours=5.9 / speed)
    assert listed(bench, 2, Remind) == []
    assert "already been reminded" in refusal(bench, 2, "remind", 0)
    bench.wait(hours=0.1 / speed)
    bench.move(2, "remind", to=0)
    assert bench.table.clocks[0].deadline == NOON + DAY / speed
    assert bench.rebuilt() == (bench.table, bench.game)


def test_a_step_of_the_clock_neither_lifts_nor_lengthens_that_limit():
    bench = Bench()
    bench.move(1, "remind", to=0)
    bench.engine.now -= 30 * DAY
    extensions.step_clock(bench.engine, -30 * DAY)
    assert listed(bench, 1, Remind) == []
    bench.wait(hours=6)
    assert listed(bench, 1, Remind) == [0]


@pytest.mark.parametrize("name", ["remind", "give_time"])
@pytest.mark.parametrize("to", [-1, 1, 2, 3, 4, 10**9])
def test_only_a_person_who_is_awaited_can_be_named(name, to):
    refusal(Bench(4, cpus=[3]), 1, name, to)


@pytest.mark.parametrize("name", ["remind", "give_time"])
def test_not_a_stand_in_a_cpu_or_someone_at_the_same_device(name):
    bench = Bench()
    bench.move(0, "leave_to_stand_in")
    assert "A stand-in is playing" in refusal(bench, 1, name, 0)
    refusal(Bench(cpus=[0]), 1, name, 0)
    refusal(Bench(mode=Mode.LIVE, local=True), 1, name, 0)


def test_a_vote_and_a_pause_can_be_chased_but_not_made_longer():
    bench = Bench()
    bench.move(1, "pause")
    assert (listed(bench, 1, Remind), listed(bench, 1, GiveTime)) == ([0, 2], [0])
    bench.all_move("pause", [0, 2])
    bench.all_move("ready", [0, 1])
    bench.wait(days=14)
    bench.move(1, "final_call")
    assert (listed(bench, 1, Remind), listed(bench, 1, GiveTime)) == ([2], [])


def test_more_time_is_one_deadline_once_a_turn():
    bench = Bench()
    bench.wait(hours=23)
    bench.move(1, "give_time", to=0)
    assert bench.left(0) == timedelta(hours=25)
    bench.roll(0, TURNIP)
    assert "already been given" in refusal(bench, 2, "give_time", 0)
    bench.wait(hours=24.9)
    assert bench.table.strikes == [0, 0, 0]
    bench.move(0, "buy")
    bench.wait(minutes=3)
    for seat in 1, 2:
        bench.roll(seat, PLAIN)
    bench.move(2, "give_time", to=0)
    bench.wait(hours=48)
    assert bench.table.strikes == [1, 0, 0]
    assert bench.rebuilt() == (bench.table, bench.game)


def test_the_time_that_is_given_stands_still_overnight_too():
    bench = Bench(turn_hours=8, grace=True, quiet={0: QuietHours("UTC", time(22), time(8))})
    bench.move(1, "give_time", to=0)
    assert bench.left(0) == timedelta(hours=8 + 8 + 10)


def test_a_live_turn_gets_one_more_clock():
    bench = Bench(mode=Mode.LIVE)
    bench.move(1, "give_time", to=0)
    bench.roll(0, PLAIN)
    assert bench.left(0) == timedelta(seconds=180)


@pytest.mark.parametrize(
    "room", [{"rules": PRESETS["party"].rules}, {"ruleset": RULESETS["landlords"]}]
)
def test_where_several_are_awaited_each_has_their_own_reminder_and_time(room):
    bench = Bench(**room)
    assert listed(bench, 0, Remind) == listed(bench, 0, GiveTime) == [1, 2]
    bench.move(0, "remind", to=1)
    bench.move(0, "give_time", to=1)
    assert listed(bench, 0, Remind) == listed(bench, 0, GiveTime) == [2]
    bench.wait(hours=25)
    assert list(bench.waiting) == [1]
    assert (bench.left(1), bench.table.strikes[1]) == (timedelta(hours=23), 0)


def test_neither_keeps_a_seat_that_an_outage_cost_from_being_put_back():
    bench = Bench()
    bench.table.strikes[0] = 1
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    assert bench.engine.still_in == [1, 2]
    bench.move(2, "remind", to=1)
    bench.move(2, "give_time", to=1)
    outage = unfair_misses.Span(NOON, NOON + DAY)
    _misses, [loss] = unfair_misses.read(enumerate(bench.engine.entries), [outage], DAY / 24)
    assert (loss.seats, loss.is_final) == ([0], False)
