"""The Quick preset, in which a round takes one visit."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from benchmarks import pace
from benchmarks.support.landlords_visitors import LandlordsGame
from games.actions import rooms
from games.pages.landlords.pace import PACE
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.rules import Rules
from games.table import codec, play
from games.table.terms import Mode
from tests.landlords.scenes import Scene
from tests.pages.plain import Page
from tests.table.bench import Bench

QUICK = Rules(one_visit=True)


def scene(seats=3, **more):
    return Scene(seats, turn_order=False, one_visit=True, **more)


def test_the_policy_is_known_from_the_start_and_nobody_waits_to_vote_on_it():
    game = scene()
    assert game.state.policy == "rent_cap"
    game.refused(0, m.Seal({}, "yay", 1), "It is your draw turn")
    game.play(0, m.EndTurn())
    assert game.waiting == {0: "council", 1: "draw", 2: "draw"}
    game.play(0, m.Seal({}, "yay", 4))
    assert (list(game.waiting), game.state.rent[0]) == ([1, 2], 10)
    game.finish_round()
    assert (game.state.slots[-1], game.state.policy) == ("rent_cap", "healthy_homes")


def test_a_lot_waits_for_the_next_round_so_that_everyone_can_bid():
    game = scene()
    game.play(0, m.EndTurn(), m.Seal())
    game.play(1, m.TurnOver(), m.SendToAuction(), m.EndTurn())
    (lot,) = game.state.next_lots
    game.refused(1, m.Seal({lot: 0}), "not up for auction")
    game.deal(2, 1, c.NoBid(2, lot))
    game.finish_round()
    game.play(0, m.EndTurn(), m.Seal({lot: 5}))
    game.play(1, m.EndTurn(), m.Seal({lot: 3}))
    game.play(2, m.EndTurn())
    game.refused(2, m.Seal({lot: 9}), "promised not to bid")
    game.finish_round()
    assert game.state.owners[lot] == 0


def visit(table, seat):
    now = table.game.round
    while seat in table.waiting and table.game.round == now:
        move = LANDLORDS.safe_move(table.game, seat)
        play.move(table.engine, seat, move, table.view(seat).decision)


def test_a_round_has_one_deadline_and_only_missing_all_of_it_is_a_strike():
    table = Bench(3, ruleset=LANDLORDS, preset="quick")
    table.wait(hours=20)
    visit(table, 0)
    while table.waiting[1] != "council":
        move = LANDLORDS.safe_move(table.game, 1)
        play.move(table.engine, 1, move, table.view(1).decision)
    assert table.left(1) == timedelta(hours=10)
    table.wait(hours=10)
    assert (table.game.round, table.table.strikes) == (2, [0, 0, 1])
    assert table.left(0) == timedelta(hours=30)
    assert codec.encode(table.rebuilt()) == table.stored()


class Watched(LandlordsGame):
    calls = can_spend = 0

    def called(self, seat):
        game = self.engine.game
        if seat in game.drawing:
            self.calls += 1
            self.can_spend += game.rent[seat] > 0


def test_four_friends_finish_within_five_days_with_cash_to_spend_at_every_call():
    games = [Watched(QUICK, 4, pace.TWICE_A_DAY, seed) for seed in range(11)]
    figures = pace.summary([game.run() for game in games], 4)
    assert figures["median_days"] <= 5
    assert (figures["strikes_per_game"], figures["share_by_hand"]) == (0, 1)
    assert sum(game.can_spend for game in games) >= 0.98 * sum(game.calls for game in games) > 0
    a_round = PACE.turns_a_round(QUICK, 4) * PACE.days_a_turn["by_hand"]
    assert figures["median_days"] == pytest.approx(a_round * PACE.usual_rounds, rel=0.25)


@pytest.mark.django_db
def test_friends_who_look_in_once_a_day_miss_no_round():
    assert pace.measure_landlords("quick", 4, pace.ONCE_A_DAY, 6)["strikes_per_game"] == 0


def test_a_host_gets_it_by_default_and_a_game_on_one_device_is_not_offered_it(client):
    form = client.get(reverse("new_room") + "?game=landlords").text
    assert re.search(r'value="quick"[^>]* checked', form)
    assert "Quick takes about 4 days" in " ".join(Page(form).words)
    assert 'value="quick"' not in client.get(reverse("new_solo") + "?game=landlords").text


@pytest.mark.parametrize("room", [{"mode": Mode.LIVE}, {"rules": {"turn_order": True}}])
@pytest.mark.django_db
def test_a_table_that_plays_in_turn_is_not_called_quick(room):
    table = rooms.draft(rooms.Room(game="landlords", preset="quick", **room))
    assert (table.preset, table.house_rules) == ("official", Rules(turn_order=True))
