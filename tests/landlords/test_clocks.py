"""Landlords on the table's clocks: windows, safe moves, and a strike for a wholly missed round."""

from datetime import timedelta

from games.rulesets.landlords import LANDLORDS
from games.table import codec, play
from games.table.terms import Mode
from tests.table.bench import Bench


def bench(seats=3, **terms):
    return Bench(seats, ruleset=LANDLORDS, **terms)


def by_hand(table, *seats):
    """These seats answer whatever they are asked in this phase."""
    phase = table.game.round, table.game.phase
    while (table.game.round, table.game.phase) == phase:
        seat = next((seat for seat in seats if seat in table.waiting), None)
        if seat is None:
            return
        move = LANDLORDS.safe_move(table.game, seat)
        play.move(table.engine, seat, move, table.view(seat).decision)


def test_a_window_closes_when_all_are_done_and_the_next_has_a_full_deadline():
    table = bench()
    assert table.waiting == dict.fromkeys(range(3), "draw")
    by_hand(table, 0, 1)
    table.wait(hours=20)
    by_hand(table, 2)
    assert table.waiting == dict.fromkeys(range(3), "council")
    assert {table.left(seat) for seat in range(3)} == {timedelta(hours=24)}


def test_the_decisions_of_one_market_share_a_deadline():
    table = bench()
    table.wait(hours=20)
    table.move(0, "turn_over")
    assert table.left(0) == timedelta(hours=4)
    table.wait(hours=4)
    assert (table.game.phase, len(table.game.lots)) == ("policy", 1)


def test_only_a_wholly_missed_round_is_a_strike():
    table = bench(4)
    by_hand(table, 0, 1)
    table.wait(hours=24)
    assert table.table.strikes == [0, 0, 0, 0]
    by_hand(table, 0, 2)
    table.wait(hours=24)
    assert (table.game.round, table.table.strikes) == (2, [0, 0, 0, 1])
    table.move(3, "offer", to=0, clauses=[{"clause": "truce", "by": 3, "rounds": 1}])
    assert table.table.strikes == [0, 0, 0, 0]
    assert codec.encode(table.rebuilt()) == table.stored()


def test_being_passed_over_at_the_council_is_no_strike_and_starts_no_clock():
    table = bench()
    table.move(0, "turn_over")
    table.move(0, "buy")
    by_hand(table, 0, 1, 2)
    assert list(table.table.clocks) == [1, 2]
    table.wait(hours=24)
    assert (table.game.round, table.table.strikes) == (2, [0, 0, 0])


def test_two_missed_rounds_forfeit_and_the_rest_play_on():
    table = bench()
    for _window in range(4):
        assert table.engine.still_in == [0, 1, 2]
        by_hand(table, 0, 1)
        table.wait(hours=24)
    assert (table.engine.still_in, table.game.round) == ([0, 1], 3)
    assert 2 not in table.game.owners.values()


def test_a_table_that_everyone_has_left_is_decided_on_rent():
    table = bench()
    table.wait(days=4)
    assert table.game.winners


def test_a_vote_on_a_promise_that_runs_out_returns_the_stakes_and_is_no_strike():
    table = bench()
    table.move(0, "offer", to=1, clauses=[{"clause": "word", "by": 0, "stake": 4}])
    table.move(1, "accept", by=0)
    table.move(1, "call_vote", promise=1)
    by_hand(table, 0, 1, 2)
    by_hand(table, 0, 1, 2)
    assert (table.waiting, table.game.stakes) == ({2: "verdict"}, 8)
    table.wait(hours=24)
    assert (table.game.round, table.game.stakes, table.table.strikes) == (2, 0, [0, 0, 0])


def test_a_live_draw_turn_keeps_its_time_through_an_auction():
    table = bench(mode=Mode.LIVE)
    table.wait(seconds=30)
    table.move(0, "turn_over")
    table.move(0, "auction")
    assert table.left(1) == timedelta(seconds=10)
    table.wait(seconds=30)
    assert (table.waiting, table.left(0)) == ({0: "draw"}, timedelta(seconds=60))


def test_three_missed_rounds_forfeit_a_live_seat():
    table = bench(mode=Mode.LIVE)
    while 2 in table.engine.still_in:
        table.wait(seconds=90) if 2 in table.waiting else by_hand(table, 0, 1)
    assert (table.table.strikes, table.game.round) == ([0, 0, 3], 4)
