from datetime import timedelta

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.rent_party.moves import Roll
from games.table import play
from games.table.state import Status
from tests.table.bench import PLAIN, TAX, TURNIP, Bench

DAY = timedelta(hours=24)


def owning_a_set(bench, seat=0):
    bench.game.owners[1] = bench.game.owners[3] = seat
    return bench


@pytest.mark.parametrize("hours", [8, 12, 24, 48])
def test_a_turn_gets_the_rooms_deadline(hours):
    assert Bench(turn_hours=hours).left(0) == timedelta(hours=hours)


def test_the_decisions_of_one_turn_share_its_clock():
    bench = Bench()
    bench.wait(hours=20)
    bench.roll(0, TURNIP)
    assert bench.left(0) == timedelta(hours=4)


def test_a_turn_that_comes_back_after_an_auction_has_a_fresh_deadline():
    bench = Bench()
    bench.wait(hours=20)
    bench.roll(0, (3, 3))
    bench.move(0, "decline")
    assert [bench.left(seat) for seat in range(3)] == [DAY] * 3
    bench.wait(hours=5)
    bench.move(1, "bid", bids={6: 10})
    assert bench.left(2) == timedelta(hours=19)
    bench.all_move("pass", [0, 2])
    assert (bench.waiting, bench.left(0)) == ({0: "roll"}, DAY)


def test_a_missed_turn_is_a_strike_and_safe_moves_finish_it():
    bench = Bench()
    bench.will_roll((3, 3), (1, 3))
    bench.wait(hours=24)
    assert (bench.table.strikes, bench.waiting) == ([1, 0, 0], {1: "bid", 2: "bid"})
    bench.all_move("pass", [1, 2])
    assert (bench.game.at[0], bench.waiting, bench.table.strikes) == (10, {1: "roll"}, [1, 0, 0])


def test_the_second_strike_in_a_row_plays_the_turn_and_then_forfeits():
    bench = Bench()
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    bench.roll(1, PLAIN)
    bench.roll(2, PLAIN)
    bench.game.owners[13] = 1
    bench.will_roll((1, 2))
    bench.wait(hours=24)
    assert (bench.engine.still_in, bench.game.cash[1], bench.waiting) == ([1, 2], 1510, {1: "roll"})


def test_a_last_strike_in_the_last_turn_cannot_win_on_net_worth():
    bench = Bench(2, rules={"round_limit": 1})
    bench.table.strikes[1], bench.game.cash[1] = 1, 9000
    bench.roll(0, PLAIN)
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    assert bench.view().winners == [0]


def test_a_turn_played_to_its_end_clears_strikes():
    bench = Bench()
    bench.table.strikes[0] = 1
    bench.roll(0, TURNIP)
    assert bench.table.strikes[0] == 1
    bench.move(0, "buy")
    assert bench.table.strikes[0] == 0


def test_rolling_and_then_running_out_of_time_is_still_a_strike():
    bench = Bench()
    bench.table.strikes[0] = 1
    bench.roll(0, TURNIP)
    bench.wait(hours=24)
    bench.all_move("pass", [1, 2])
    assert bench.engine.still_in == [1, 2]


def test_a_missed_bid_is_no_strike_but_after_two_nobody_waits_until_a_visit():
    bench = Bench()
    for seat in (0, 1):
        bench.roll(seat, TURNIP)
        bench.move(seat, "decline")
        bench.all_move("pass", [0, 1])
        bench.wait(hours=24)
    assert bench.table.strikes == [0, 0, 0]
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    bench.roll(0, (1, 2))
    bench.move(0, "decline")
    assert bench.waiting == {0: "bid", 1: "bid"}
    bench.all_move("pass", [0, 1])
    play.visit(bench.engine, 2)
    bench.roll(1, (1, 2))
    bench.move(1, "decline")
    assert 2 in bench.waiting


def test_a_debt_off_turn_has_its_own_deadline_and_costs_no_strike():
    bench = Bench()
    bench.game.at[0], bench.game.cash[1], bench.game.owners[5] = 14, 5, 1
    deck = bench.game.decks["mail"]
    deck.insert(0, deck.pop(deck.index(14)))  # Collect 10 from each player.
    bench.wait(hours=10)
    bench.roll(0, (1, 2))
    assert (bench.waiting, bench.left(1)) == ({1: "debt"}, DAY)
    bench.wait(hours=24)
    assert (bench.game.cash[1], bench.game.mortgaged[5], bench.table.strikes) == (95, True, [0] * 3)


def test_a_turn_with_nothing_left_ends_at_once():
    bench = Bench()
    bench.roll(0, TAX)
    assert bench.waiting == {1: "roll"}


def test_someone_who_could_build_gets_two_minutes_that_nothing_renews():
    bench = owning_a_set(Bench())
    bench.roll(0, PLAIN)
    bench.wait(seconds=100)
    bench.move(0, "build", space=1)
    assert (bench.waiting, bench.left(0)) == ({0: "end_turn"}, timedelta(seconds=20))
    bench.wait(seconds=20)
    assert (bench.waiting, bench.table.strikes) == ({1: "roll"}, [0, 0, 0])


def test_a_turn_played_by_safe_moves_does_not_linger():
    bench = owning_a_set(Bench())
    bench.will_roll(PLAIN)
    bench.wait(hours=24)
    assert bench.waiting == {1: "roll"}


def test_a_move_must_name_the_open_decision():
    bench = Bench()
    first = bench.view(0).decision
    bench.roll(0, (5, 5))
    before = bench.stored()
    for decision in (first, None, "nonsense"):
        with pytest.raises(RuleViolation) as refusal:
            play.move(bench.engine, 0, Roll(), decision)
        assert refusal.value.code == "stale"
    assert bench.stored() == before


def test_a_time_limit_finishes_the_round_and_leaves_out_pauses():
    bench = Bench(2, rules={"minute_limit": 60})
    bench.all_move("pause")
    bench.wait(days=3)
    bench.all_move("ready")
    bench.wait(minutes=59)
    bench.roll(0, PLAIN)
    bench.roll(1, PLAIN)
    bench.wait(minutes=1)
    bench.roll(0, PLAIN)
    assert bench.engine.status is Status.PLAYING
    bench.roll(1, PLAIN)
    assert bench.engine.status is Status.FINISHED


def test_clock_speed_divides_every_duration():
    bench = Bench(speed=3600)
    assert bench.left(0) == timedelta(seconds=24)
    bench.all_move("pause")
    assert bench.table.pause.safe_until - bench.engine.now == timedelta(seconds=14 * 24)
