from datetime import timedelta

import pytest

from games.rulesets.base import RuleViolation
from games.table import facts, play
from games.table.state import Status
from games.table.terms import Mode
from tests.table.bench import NOON, PLAIN, TURNIP, Bench


def paused(seats=3):
    bench = Bench(seats)
    bench.all_move("pause")
    return bench


def in_final_call(seats=3, ready=(0,)):
    bench = paused(seats)
    bench.all_move("ready", ready)
    bench.wait(days=14)
    bench.move(ready[0], "final_call")
    return bench


def refuses(bench, seat, name, **arguments):
    before = bench.stored()
    with pytest.raises(RuleViolation) as refusal:
        bench.move(seat, name, **arguments)
    assert bench.stored() == before
    return str(refusal.value)


def test_a_pause_takes_everyone_and_clocks_run_meanwhile():
    bench = Bench()
    bench.all_move("pause", [1, 2])
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    assert (bench.view().undecided, bench.table.strikes) == ([0], [1, 0, 0])
    bench.move(0, "pause")
    assert (bench.engine.status, bench.table.clocks) == (Status.PAUSED, {})


def test_one_keep_playing_ends_the_vote_and_each_may_ask_once_a_turn():
    bench = Bench()
    bench.move(1, "pause")
    bench.move(2, "keep_playing")
    assert bench.table.vote is None
    assert "already asked" in refuses(bench, 1, "pause")
    bench.roll(0, PLAIN)
    bench.move(1, "pause")
    assert bench.table.vote.until == NOON + timedelta(days=7)


@pytest.mark.parametrize(
    "when", ["2020-01-01T00:00:00Z", "2031-01-01T00:00:00Z", "2027-03-09T09:00:00"]
)
def test_a_return_date_must_be_a_moment_in_the_coming_year(when):
    assert "return date" in refuses(Bench(), 0, "pause", return_at=when)


def test_the_return_date_is_announced_once():
    bench = Bench(2)
    bench.move(0, "pause", return_at=NOON + timedelta(days=3))
    bench.move(1, "pause")
    assert bench.view().awaited == set()
    bench.wait(days=5)
    assert (len(bench.facts(facts.ReturnDateCame)), bench.view().awaited) == (1, {0, 1})


def test_only_ready_reminding_and_leaving_work_in_a_pause():
    bench = paused()
    for name in ("roll", "pause", "call_it_a_day"):
        assert "paused" in refuses(bench, 0, name)
    refuses(bench, 0, "offer", to=1, give={"cash": 1})
    assert [move.__struct_config__.tag for move in play.legal(bench.engine, 0)] == [
        "ready",
        "remind",
        "remind",
        "leave_to_stand_in",
        "forfeit",
    ]


def auction(bench):
    bench.roll(0, TURNIP)
    bench.move(0, "decline")
    bench.move(1, "bid", bids={6: 50})


def debt(bench):
    bench.game.cash[0], bench.game.owners[39] = 10, 0
    bench.roll(0, (1, 3))


def open_offer(bench):
    bench.move(1, "offer", to=2, give={"cash": 5})


@pytest.mark.parametrize("set_up", [auction, debt, open_offer])
def test_play_resumes_just_as_it_was_with_a_full_deadline(set_up):
    bench = Bench()
    bench.table.strikes[2] = 1
    set_up(bench)
    bench.wait(hours=23)
    before = [(view.game, view.decision, view.strikes) for view in map(bench.view, range(3))]
    bench.all_move("pause")
    bench.wait(days=30)
    bench.move(0, "ready")
    bench.move(0, "not_ready")
    bench.all_move("ready")
    assert [
        (view.game, view.decision, view.strikes) for view in map(bench.view, range(3))
    ] == before
    assert {bench.left(seat) for seat in bench.waiting} == {timedelta(hours=24)}


def test_the_final_call_needs_fourteen_days_and_someone_ready():
    bench = paused()
    bench.move(0, "ready")
    bench.wait(days=13, hours=23)
    assert "14 days" in refuses(bench, 0, "final_call")
    bench.wait(hours=1)
    assert "ready" in refuses(bench, 1, "final_call")
    bench.move(0, "final_call")
    assert bench.view().deadline == bench.engine.now + timedelta(hours=48)
    assert "taken back" in refuses(bench, 0, "not_ready")


def test_all_getting_ready_in_a_final_call_resumes_at_once():
    bench = in_final_call()
    bench.all_move("ready", [1, 2])
    assert (bench.engine.status, bench.engine.still_in) == (Status.PLAYING, [0, 1, 2])


def test_the_unready_forfeit_together_into_one_auction():
    bench = in_final_call(4, ready=(0, 1))
    bench.game.owners[1], bench.game.owners[5] = 2, 3
    bench.wait(hours=48)
    assert (bench.waiting, bench.game.auction.spaces) == ({0: "bid", 1: "bid"}, (1, 5))


def test_leaving_can_carry_a_vote_or_end_it():
    bench = Bench()
    bench.all_move("pause", [0, 1])
    bench.move(2, "forfeit")
    assert bench.engine.status is Status.PAUSED
    bench = Bench()
    bench.move(2, "pause")
    bench.move(2, "forfeit")
    assert (bench.table.vote, bench.engine.status) == (None, Status.PLAYING)


def test_a_leavers_estate_waits_for_the_resume():
    bench = paused()
    bench.game.owners[5] = 2
    bench.move(2, "forfeit")
    bench.wait(days=5)
    assert (bench.waiting, bench.table.clocks) == ({}, {})
    bench.all_move("ready")
    assert bench.waiting == {0: "bid", 1: "bid"}


def test_the_last_unready_player_leaving_resumes_the_game():
    bench = in_final_call(ready=(0, 1))
    bench.move(2, "forfeit")
    assert bench.engine.status is Status.PLAYING


def test_net_worth_decides_when_all_who_are_left_would_forfeit():
    bench = in_final_call()
    bench.game.cash[2] += 1
    bench.move(0, "forfeit")
    bench.wait(hours=48)
    assert bench.view().winners == [2]


def test_net_worth_decides_after_a_year():
    bench = paused(2)
    bench.wait(days=364)
    assert bench.engine.status is Status.PAUSED
    bench.wait(days=1)
    assert bench.view().winners == [0, 1]


def test_everyone_can_call_it_a_day():
    bench = Bench()
    bench.game.cash[1] += 1
    bench.move(0, "call_it_a_day")
    assert "Another vote" in refuses(bench, 1, "pause")
    bench.all_move("call_it_a_day", [1, 2])
    assert (bench.view().winners, bench.table.clocks) == ([1], {})


def test_the_minutes_stand_still_while_a_resumed_room_waits_for_someone():
    bench = Bench(mode=Mode.LIVE, rules={"minute_limit": 30})
    bench.all_move("pause")
    bench.disconnected = {1}
    bench.all_move("ready")
    bench.wait(hours=2)
    bench.outage(hours=1)
    play.visit(bench.engine, 1)
    assert bench.table.ends_at == bench.engine.now + timedelta(minutes=30)
