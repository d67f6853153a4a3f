"""A market's clock and strikes, and the standing orders that play from one market to the next."""

from datetime import timedelta

import pytest

from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.lots import PRINTED_TOTAL
from games.rulesets.rent_party.rules import PRESETS, Rules
from games.table import amends, hand_off, orders, play, unfair_misses
from games.table.engine import How
from games.table.facts import Struck
from games.table.terms import Mode
from tests.orders.helpers import Absent
from tests.table.bench import NOON, PLAIN

PARTY = PRESETS["party"].rules
FULL = RENT_PARTY.order_book.under(Rules(tabs=True)).plans["full_orders"].orders
OLD_MARKET, SCHOOL_HILL = 6, 11


def party(seats=3, on_orders=True, rules=None, **terms):
    bench = Absent(seats, rules=PARTY | (rules or {}), **terms)
    for seat in range(seats if on_orders else 0):
        bench.give(seat, FULL)
    return bench


def at_a_known_market(**more):
    bench = party(rules={"quick_deal": False}, **more)
    bench.game.on_sale = (OLD_MARKET, SCHOOL_HILL)
    bench.stand_still()
    return bench


@pytest.mark.parametrize("seed", range(6))
def test_orders_play_a_whole_game_and_leave_only_the_markets(seed):
    bench = party(2 + seed % 5, seed=seed)
    while not bench.engine.over:
        assert set(bench.waiting.values()) == {"market"}
        for seat in bench.waiting:
            assert orders.why_stopped(bench.engine, seat) is None
            assert bench.view(seat).orders.turns_left is None
            move = play.legal(bench.engine, seat)[0]
            play.move(bench.engine, seat, move, bench.view(seat).decision)
        bench.wait(minutes=2)
    assert (bench.game.round, bench.game.ending) == (15, "length_limit")
    assert not any(bench.game.out)
    assert bench.facts(facts.Built)
    assert not bench.facts(Struck)
    assert bench.rebuilt() == (bench.table, bench.game)


@pytest.mark.parametrize(
    ("mode", "length"), [(Mode.DAYS, timedelta(hours=24)), (Mode.LIVE, timedelta(seconds=45))]
)
def test_a_missed_market_is_a_pass_and_a_strike_and_leaves_the_first_turn_alone(mode, length):
    bench = party(on_orders=False, mode=mode)
    assert [bench.left(seat) for seat in range(3)] == [length] * 3
    bench.all_move("pass", [1, 2])
    bench.wait(seconds=length.total_seconds())
    assert bench.game.last_market.passed == (0, 1, 2)
    assert (bench.table.strikes, bench.waiting) == ([1, 0, 0], {0: "roll"})


def test_only_a_later_market_clears_the_strike():
    bench = party()
    bench.all_move("pass", [1, 2])
    bench.wait(hours=25)
    assert (bench.game.round, bench.table.strikes, bench.view().missed_markets) == (
        4,
        [1, 0, 0],
        [0],
    )
    bench.move(0, "pass")
    assert (bench.table.strikes, bench.view().missed_markets) == ([0, 0, 0], [])


def test_two_missed_markets_are_a_forfeit():
    bench = party()
    for _ in range(2):
        bench.all_move("pass", [1, 2])
        bench.wait(hours=24, minutes=5)
    assert bench.engine.still_in == [1, 2]
    assert bench.rebuilt() == (bench.table, bench.game)


def test_a_table_that_everyone_has_left_ends_on_the_scores():
    bench = party()
    bench.wait(days=3)
    assert (bench.game.round, bench.game.ending) == (4, "settled")


def test_a_turn_clears_the_strike_for_a_turn_and_not_the_one_for_a_market():
    bench = party(2, on_orders=False, mode=Mode.LIVE)
    bench.stand_still()
    bench.move(1, "pass")
    bench.wait(seconds=45 + 90)
    assert bench.table.strikes == [2, 0]
    for seat in 1, 0:
        bench.roll(seat, PLAIN)
        bench.move(seat, "end_turn")
    assert (bench.table.strikes, bench.view().missed_markets) == ([1, 0], [0])
    whole = [unfair_misses.Span(NOON, bench.engine.now)]
    misses, _losses = unfair_misses.read(enumerate(bench.engine.entries), whole, timedelta())
    assert misses.strikes[0] == [bench.facts(Struck)[0].turn]


def test_an_outage_is_given_back_and_one_declared_later_undoes_the_strike():
    bench = party()
    bench.outage(hours=30)
    assert bench.left(0) == timedelta(hours=24)
    bench.all_move("pass", [1, 2])
    bench.wait(hours=25)
    down = unfair_misses.Span(NOON + timedelta(hours=40), bench.engine.now)
    misses, _losses = unfair_misses.read(enumerate(bench.engine.entries), [down], timedelta())
    assert bench.table.strikes == [1, 0, 0]
    amends.take_back(bench.engine, misses)
    assert (bench.table.strikes, bench.table.missed_markets) == ([0, 0, 0], {})


def test_a_final_call_during_a_market_closes_it_without_those_who_left():
    bench = at_a_known_market()
    bench.move(0, "bid", bids={OLD_MARKET: 400})
    bench.move(1, "bid", bids={OLD_MARKET: 500})
    bench.all_move("pause")
    bench.wait(days=15)
    bench.all_move("ready", [0, 2])
    bench.move(0, "final_call")
    bench.wait(hours=49)
    assert bench.waiting == {2: "market"}
    bench.move(2, "pass")
    assert [(sale.seat, sale.price) for sale in bench.game.last_market.sales] == [(0, 400)]


def test_one_device_is_handed_over_for_each_answer():
    bench = party(on_orders=False, mode=Mode.LIVE, local=True, timed=False)
    device = hand_off.follow(bench.engine, hand_off.Device(0))
    for seat in 0, 1, 2, 0:
        assert (device.seat, device.shown) == (seat, False)
        device = hand_off.take(bench.engine, device, seat)
        if bench.waiting[seat] == "market":
            bench.move(seat, "pass")
        device = hand_off.follow(bench.engine, device)
    assert bench.waiting == {0: "roll"}


def test_the_last_bidder_holds_the_table_only_for_a_look():
    bench = at_a_known_market()
    bench.disconnected = {1, 2}
    bench.all_move("pass", [1, 2, 0])
    bench.wait(seconds=14)
    assert bench.rolls(0) == 0
    bench.wait(seconds=30)
    assert (bench.game.round, bench.waiting[0]) == (4, "market")


def test_winners_who_are_there_share_one_minute_to_choose_where_to_build():
    bench = at_a_known_market()
    bench.move(2, "pass")
    bench.move(1, "bid", bids={SCHOOL_HILL: PRINTED_TOTAL[SCHOOL_HILL]})
    bench.move(0, "bid", bids={OLD_MARKET: PRINTED_TOTAL[OLD_MARKET]})
    bench.wait(seconds=59)
    bench.visit(0)
    assert not bench.facts(facts.Built)
    bench.wait(seconds=3)
    assert {built.seat for built in bench.facts(facts.Built)} == {0, 1}


def test_building_by_hand_wins_more_time_and_saving_orders_ends_the_wait():
    bench = at_a_known_market()
    bench.all_move("pass", [1, 2])
    bench.move(0, "bid", bids={OLD_MARKET: 320})
    bench.wait(seconds=50)
    bench.move(0, "build", space=6)
    bench.wait(seconds=30)
    assert bench.engine.entries[-1].how is not How.ORDER
    play.give_orders(bench.engine, 0, FULL, visiting=True)
    bench.wait(seconds=16)
    assert bench.rolls(0)


def test_an_offer_neither_holds_orders_back_nor_stops_their_building():
    bench = at_a_known_market()
    bench.game.owners[1] = bench.game.owners[3] = 0
    bench.move(0, "pass")
    bench.wait(hours=1)
    bench.move(1, "offer", to=0, give={"cash": 1}, take={"deeds": [1]})
    bench.all_move("pass", [1, 2])
    bench.wait(minutes=1)
    assert (bench.game.round, bench.game.houses[1] > 0) == (4, True)


def test_orders_count_their_turns_again_when_no_market_can_call_anyone_back():
    bench = party(2, rules={"round_limit": 1000, "quick_deal": False})
    bench.stand_still()
    bench.game.owners = [0] * len(bench.game.owners)
    bench.all_move("pass")
    bench.wait(hours=1)
    assert "have played their 3 turns" in orders.why_stopped(bench.engine, bench.game.turn).render()
