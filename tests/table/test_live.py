from datetime import timedelta

import pytest

from games.rulesets.base import RuleViolation
from games.table import play
from games.table.terms import Mode
from tests.table.bench import PLAIN, TURNIP, Bench


def live(**options):
    return Bench(mode=Mode.LIVE, **options)


def seconds(count):
    return timedelta(seconds=count)


def in_auction(after=0, **options):
    bench = live(**options)
    bench.wait(seconds=after)
    bench.roll(0, TURNIP)
    bench.move(0, "decline")
    return bench


def test_ninety_seconds_cover_the_whole_turn_and_a_missed_end_turn_is_no_strike():
    bench = live()
    bench.wait(seconds=50)
    bench.roll(0, PLAIN)
    assert (bench.waiting, bench.left(0)) == ({0: "end_turn"}, seconds(40))
    bench.wait(seconds=40)
    assert (bench.waiting, bench.left(1), bench.table.strikes) == (
        {1: "roll"},
        seconds(90),
        [0] * 3,
    )


@pytest.mark.parametrize(("used", "left"), [(30, 60), (85, 15)])
def test_the_turns_clock_stops_during_an_auction(used, left):
    bench = in_auction(after=used)
    bench.wait(seconds=10)
    assert (bench.waiting, bench.left(0)) == ({0: "end_turn"}, seconds(left))


def test_an_open_auction_ends_ten_seconds_after_the_last_bid():
    bench = in_auction()
    bench.wait(seconds=9)
    bench.move(1, "bid", bids={6: 20})
    bench.wait(seconds=5)
    bench.move(0, "pass")
    assert bench.left(2) == seconds(5)
    bench.wait(seconds=5)
    assert (bench.game.owners[6], bench.game.cash[1], bench.table.strikes) == (1, 1480, [0] * 3)


def test_after_two_minutes_a_raise_must_be_a_tenth():
    bench = in_auction()
    bench.move(0, "pass")
    for step in range(15):
        bench.move(1 + step % 2, "bid", bids={6: 86 + step})
        bench.wait(seconds=8)
    with pytest.raises(RuleViolation):
        bench.move(2, "bid", bids={6: 109})
    bench.move(2, "bid", bids={6: 110})


def test_a_sealed_auction_waits_thirty_seconds():
    assert in_auction(rules={"sealed_bids": True}).left(2) == seconds(30)


def test_it_takes_three_strikes_to_forfeit():
    bench = live(seats=2)
    for strikes in (1, 2, 3):
        assert bench.view().winners == []
        bench.game.at = [0, 0]
        bench.will_roll(PLAIN)
        bench.wait(seconds=90)
        assert bench.table.strikes[0] == strikes
        if strikes < 3:
            bench.roll(1, PLAIN)
            bench.move(1, "end_turn")
    assert bench.view().winners == [1]


@pytest.mark.parametrize(("used", "left"), [(20, 70), (80, 30)])
def test_a_pause_keeps_the_time_left(used, left):
    bench = live()
    bench.wait(seconds=used)
    bench.all_move("pause")
    bench.wait(hours=3)
    bench.all_move("ready")
    assert bench.left(0) == seconds(left)


def test_a_vote_lapses_after_thirty_seconds():
    bench = live()
    bench.move(1, "pause")
    bench.wait(seconds=30)
    assert bench.table.vote is None


def resumed_without(seat):
    bench = live()
    bench.wait(seconds=20)
    bench.all_move("pause")
    bench.disconnected = {seat}
    bench.all_move("ready")
    return bench


def test_resuming_holds_the_clock_until_everyone_connects():
    bench = resumed_without(1)
    bench.wait(hours=23)
    assert (bench.table.clocks, bench.table.strikes) == ({}, [0, 0, 0])
    play.visit(bench.engine, 1)
    assert bench.left(0) == seconds(70)


def test_the_hold_ends_after_a_day_or_when_its_player_leaves():
    bench = resumed_without(1)
    bench.wait(hours=24)
    assert bench.left(0) == seconds(70)
    bench = resumed_without(1)
    play.close_seats(bench.engine, [1])
    assert bench.left(0) == seconds(70)
