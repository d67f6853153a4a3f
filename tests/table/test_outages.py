from datetime import time, timedelta

import pytest

from games.table.facts import OutageCredited
from games.table.grace import QuietHours
from games.table.terms import Mode
from tests.table.bench import Bench
from tests.table.test_pause import in_final_call


def mattered(bench):
    return [fact.mattered for fact in bench.facts(OutageCredited)]


def test_a_clock_keeps_the_time_that_it_had_left():
    bench = Bench()
    bench.wait(hours=20)
    bench.outage(days=3)
    assert (bench.left(0), mattered(bench)) == (timedelta(hours=4), [True])


def test_a_table_is_not_told_of_an_outage_that_did_not_matter():
    bench = Bench()
    bench.outage(minutes=5)
    assert (bench.left(0), mattered(bench)) == (timedelta(hours=24), [False])


@pytest.mark.parametrize(
    ("mode", "used", "least"), [(Mode.DAYS, 24 * 3600 - 1, 3600), (Mode.LIVE, 89, 30)]
)
def test_there_is_always_time_to_come_back(mode, used, least):
    bench = Bench(mode=mode)
    bench.wait(seconds=used)
    bench.outage(seconds=11)
    assert bench.left(0) == timedelta(seconds=least)


def test_an_outage_during_quiet_hours_adds_nothing():
    bench = Bench(turn_hours=12, grace=True, quiet={0: QuietHours("UTC", time(22), time(8))})
    deadline = bench.table.clocks[0].deadline
    bench.wait(hours=11)
    bench.outage(hours=8)
    assert bench.table.clocks[0].deadline == deadline


def test_votes_and_final_calls_get_the_time_back_too():
    bench = Bench()
    bench.move(0, "pause")
    bench.outage(days=9)
    assert bench.table.vote.until == bench.engine.now + timedelta(days=7)
    bench = in_final_call()
    bench.wait(hours=40)
    bench.outage(days=2)
    assert bench.view().deadline == bench.engine.now + timedelta(hours=8)
