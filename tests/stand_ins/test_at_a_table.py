"""Stand-ins at a pure table."""

from datetime import timedelta

import pytest

from benchmarks import pace
from benchmarks.support.away_visitors import GameWithOneAway, move_stand_in
from benchmarks.support.visitors import TWICE_A_DAY
from games.rulesets.base import Forfeit, RuleViolation
from games.rulesets.landlords import LANDLORDS
from games.rulesets.offers import Accept
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import Pass
from games.table import alarms, cpus, interventions, play, stand_ins
from games.table.engine import How
from games.table.facts import CalledOff, Ending, Struck
from games.table.player_state import StateKind, in_game, strike_warning
from games.table.state import Reason, Status
from games.table.terms import LastStrike, Mode
from games.table.view import seen
from tests.orders.helpers import MOVING, Absent
from tests.table.bench import PLAIN, TURNIP

KEEPS_SEATS = {"last_strike": LastStrike.STAND_IN}


class Table(Absent):
    def __init__(self, *arguments, **more):
        super().__init__(*arguments, **more)
        self.away_until, self.made = {}, []

    def go_away(self, *seats, days=10):
        self.away_until |= dict.fromkeys(seats, self.engine.now + timedelta(days=days))
        play.follow_away(self.engine, self.away_until)

    def stand_in_moves(self):
        if move := move_stand_in(self.engine):
            self.made.append(move)
        return bool(move)

    def stand_ins_move(self):
        while self.stand_in_moves():
            pass

    def play_on(self, until):
        """The people play safe moves."""
        while not (until() or self.engine.over):
            if not self.stand_in_moves():
                seat = next(iter(self.engine.asks))
                move = self.engine.ruleset.safe_move(self.game, seat)
                play.move(self.engine, seat, move, self.view(seat).decision)

    def miss_until(self, is_reached, present=()):
        while not is_reached():
            self.stand_ins_move()
            if seats := set(self.engine.asks).intersection(present):
                move = self.engine.ruleset.safe_move(self.game, seat := min(seats))
                play.move(self.engine, seat, move, self.view(seat).decision)
            else:
                self.wait(seconds=(alarms.wake_at(self.engine) - self.engine.now).total_seconds())

    def warning(self, seat):
        return strike_warning(self.view(), seat).render()


@pytest.mark.parametrize(
    ("ruleset", "preset"),
    [(RENT_PARTY, "quick"), (RENT_PARTY, "party"), *((LANDLORDS, it) for it in LANDLORDS.presets)],
)
def test_stand_ins_play_a_whole_game_with_no_offer_strike_or_forfeit(ruleset, preset):
    table = Table(4, ruleset=ruleset, preset=preset)
    table.go_away(0, 2)
    table.move(3, "leave_to_stand_in")
    table.play_on(until=lambda: False)
    names = {move.__struct_config__.tag for move in table.made}
    assert "buy" in names
    assert ruleset is LANDLORDS or "bid" in names
    assert names.isdisjoint({"offer", "accept", "forfeit"})
    assert not table.facts(Struck)
    assert [stand_ins.mostly_played(table.engine, seat) for seat in range(3)] == [True, False, True]
    assert alarms.wake_at(table.engine) is None
    assert table.rebuilt() == (table.table, table.game)


def test_it_follows_orders_past_their_turn_limit_and_only_their_owner_can_tell():
    table = Table(2, rules={"starting_bucks": 10_000})
    table.go_away(0)
    table.give(0, buy="never", bid_percent=0, turns_ahead=1)
    table.play_on(until=lambda: table.game.round > 12)
    assert 0 not in table.game.owners
    last = [entry for entry in table.engine.entries if entry.how is How.STAND_IN][-1]
    own, public = seen(RENT_PARTY, last, 0), seen(RENT_PARTY, last, None)
    assert (own.how, public.how) == (How.STAND_IN, How.STAND_IN)
    assert (bool(own.order), public.order) == (True, None)


@pytest.mark.parametrize(("build", "is_built"), [(False, True), (True, False)])
def test_it_builds_by_its_own_judgment_unless_the_orders_see_to_that(build, is_built):
    table = Table(2)
    table.game.owners[1] = table.game.owners[3] = 0
    table.go_away(0)
    table.give(0, MOVING, build=build, reserve=5000)
    table.will_roll(PLAIN)
    table.stand_ins_move()
    assert (any(table.game.houses), table.waiting) == (is_built, {1: "roll"})


def test_no_offer_to_it_or_from_its_seat_stays_open():
    table = Table()
    table.move(0, "offer", to=1, give={"cash": 5})
    table.move(1, "offer", to=2, give={"cash": 5})
    table.go_away(1)
    assert table.view().proposals == []
    table.move(0, "offer", to=1, give={"cash": 900})
    assert (table.view().proposals, table.game.cash) == ([], [1500] * 3)
    story = seen(RENT_PARTY, table.engine.entries[-1], None).story
    assert "makes no trades" in story[-1].render()


def test_its_player_can_only_come_back_or_go_for_good():
    table = Table()
    table.move(0, "leave_to_stand_in")
    assert [move.__struct_config__.tag for move in play.legal(table.engine, 0)] == [
        "come_back",
        "forfeit",
    ]
    assert (table.view(0).decision, table.view().awaited, table.table.clocks) == (None, set(), {})
    for move in Accept(1), RENT_PARTY.safe_move(table.game, 0):
        with pytest.raises(RuleViolation, match="Come back first"):
            play.move(table.engine, 0, move, play.decision_id(table.engine.asks[0]))
    play.move(table.engine, 0, Forfeit())
    assert table.view().stand_ins == {}


@pytest.mark.parametrize("terms", [{"strict": True}, {"local": True}, {"mode": Mode.LIVE}])
def test_being_away_covers_only_ordinary_games_over_days(terms):
    table = Table(**terms)
    table.go_away(0)
    assert table.view().stand_ins == {}
    names = [move.__struct_config__.tag for move in play.legal(table.engine, 0)]
    assert ("leave_to_stand_in" in names) == ("mode" in terms)


def test_a_table_whose_people_are_all_away_waits_with_its_cpus_and_its_time_limit():
    table = Table(cpus=[0], rules={"minute_limit": 3 * 24 * 60})
    ends_at = table.table.ends_at
    table.go_away(1, days=10)
    table.go_away(2, days=20)
    assert (cpus.awaited(table.engine), table.view().waits_for) == ([], [1, 2])
    assert in_game(RENT_PARTY, table.view(), 1).headline.render() == "The game waits for you"
    table.wait(days=10)
    assert (cpus.awaited(table.engine), list(table.view().stand_ins)) == ([0], [2])
    assert table.table.ends_at == ends_at + timedelta(days=10)


def test_going_away_unsticks_a_vote_and_then_a_pause():
    table = Table(4)
    table.all_move("pause", [0, 1, 2])
    table.go_away(3)
    assert table.engine.status is Status.PAUSED
    table.all_move("ready", [0, 1])
    table.go_away(2)
    assert table.engine.status is Status.PLAYING


def test_a_pause_outlasts_everyone_being_away():
    table = Table(2)
    table.all_move("pause")
    table.go_away(0, 1)
    table.wait(days=11)
    assert (table.engine.status, table.view().unready) == (Status.PAUSED, [0, 1])


def test_coming_back_during_a_vote_brings_a_vote():
    table = Table()
    table.go_away(2)
    table.move(0, "pause")
    table.move(2, "come_back")
    table.move(1, "pause")
    assert table.view().undecided == [2]


def final_call():
    table = Table()
    table.all_move("pause")
    table.wait(days=14)
    table.go_away(2, days=1)
    table.move(0, "ready")
    table.move(0, "final_call")
    return table


def test_coming_back_during_a_final_call_keeps_the_seat():
    table = final_call()
    table.wait(hours=48)
    assert (table.engine.still_in, table.engine.status) == ([0, 2], Status.PLAYING)


def test_a_final_call_with_everyone_away_takes_no_seat():
    table = final_call()
    table.go_away(0, 1, 2)
    table.wait(hours=49)
    assert (table.view().waits_for, table.view().pause) == ([0, 1, 2], None)


def at_a_sealed_bid():
    table = Table()
    table.roll(0, TURNIP)
    table.move(0, "decline")
    return table


def at_a_market():
    return Table(preset="party")


def in_debt():
    table = Table()
    table.game.cash[0], table.game.owners[39] = 10, 0
    table.roll(0, (1, 3))
    return table


@pytest.mark.parametrize("scene", [at_a_sealed_bid, at_a_market, in_debt])
def test_coming_back_to_an_open_decision_brings_back_what_was_left_of_its_clock(scene):
    table = scene()
    decision = table.view(0).decision
    table.wait(hours=23)
    table.go_away(0)
    table.move(0, "come_back")
    assert (table.view(0).decision, table.left(0)) == (decision, timedelta(hours=1))
    play.move(table.engine, 0, RENT_PARTY.safe_move(table.game, 0), decision)


@pytest.mark.parametrize("ruleset", [RENT_PARTY, LANDLORDS])
@pytest.mark.parametrize("mode", Mode)
def test_leaving_and_coming_back_again_and_again_holds_no_table(ruleset, mode):
    table = Table(ruleset=ruleset, mode=mode)
    deadline = table.table.clocks[0].deadline
    for _time in range(5):
        table.wait(seconds=table.left(0).total_seconds() / 2)
        table.move(0, "leave_to_stand_in")
        assert table.rebuilt() == (table.table, table.game)
        table.move(0, "come_back")
        assert table.table.clocks[0].deadline == deadline


@pytest.mark.parametrize(("away", "hours"), [((0, 1, 2), 0.1), ((0,), 2)])
def test_a_decision_that_waited_for_everyone_or_for_the_server_gets_a_fresh_clock(away, hours):
    table = Table()
    table.wait(hours=23.9)
    table.go_away(*away)
    table.wait(hours=hours)
    table.move(0, "come_back")
    assert table.left(0) == timedelta(hours=24)


@pytest.mark.parametrize("scene", [at_a_sealed_bid, at_a_market, in_debt])
def test_what_the_stand_in_has_answered_stands(scene):
    table = scene()
    decision = table.view(0).decision
    table.go_away(0)
    table.stand_ins_move()
    table.move(0, "come_back")
    with pytest.raises(RuleViolation, match="has passed"):
        play.move(table.engine, 0, Pass(), decision)
    assert 0 in table.engine.still_in


@pytest.mark.parametrize(
    ("ruleset", "preset", "mode"),
    [
        (RENT_PARTY, "official", Mode.DAYS),
        (RENT_PARTY, "official", Mode.LIVE),
        (RENT_PARTY, "party", Mode.DAYS),
        (LANDLORDS, "official", Mode.DAYS),
    ],
)
def test_the_last_strike_brings_a_stand_in_and_its_player_can_come_back(ruleset, preset, mode):
    table = Table(ruleset=ruleset, preset=preset, mode=mode, **KEEPS_SEATS)
    table.miss_until(lambda: table.table.strikes[0], present=(1, 2))
    assert "a stand-in takes over" in table.warning(0)
    table.miss_until(lambda: table.view().stand_ins, present=(1, 2))
    table.play_on(until=lambda: len(table.made) > 5)
    state = in_game(ruleset, table.view(), 0)
    assert table.view().stand_ins[0].reason is Reason.STRUCK_OUT
    assert (state.kind, state.warning) == (StateKind.STAND_IN, None)
    table.move(0, "come_back")
    assert (table.view().stand_ins, table.table.strikes) == ({}, [0, 0, 0])
    assert table.rebuilt() == (table.table, table.game)


def test_the_last_person_is_warned_that_the_game_would_end_and_the_scores_decide():
    table = Table(2, **KEEPS_SEATS)
    table.stand_still()
    table.move(1, "leave_to_stand_in")
    table.miss_until(lambda: table.table.strikes[0])
    assert "the game ends" in table.warning(0)
    table.miss_until(lambda: table.engine.over)
    assert table.facts(CalledOff) == [CalledOff(Ending.ALL_GONE)]


def test_a_table_still_waits_for_someone_who_is_away_when_the_rest_are_struck_out():
    table = Table(2, **KEEPS_SEATS)
    table.stand_still()
    table.go_away(1)
    table.miss_until(lambda: 0 in table.view().stand_ins)
    assert (table.engine.over, table.view().waits_for) == (False, [1])


def test_a_moderator_who_clears_the_last_strike_gives_the_seat_back():
    table = Table(**KEEPS_SEATS)
    table.miss_until(lambda: table.view().stand_ins, present=(1, 2))
    table.play_on(until=lambda: table.game.round > 8)
    interventions.clear_strike(table.engine, 0)
    assert (table.view().stand_ins, table.table.strikes[0]) == ({}, 1)
    assert not stand_ins.mostly_played(table.engine, 0)


@pytest.mark.parametrize(("rounds_by_hand", "is_mostly"), [(2, True), (5, False)])
def test_the_share_of_a_seat_that_went_out_is_of_its_own_game(rounds_by_hand, is_mostly):
    table = Table()
    table.stand_still()
    table.play_on(until=lambda: table.game.round > rounds_by_hand)
    table.go_away(0)
    table.play_on(until=lambda: table.game.round > 7)
    interventions.forfeit(table.engine, 0)
    table.play_on(until=lambda: table.game.round > 30)
    assert stand_ins.mostly_played(table.engine, 0) == is_mostly


@pytest.mark.parametrize("plan", ["by_hand", "full_orders"])
def test_one_of_four_away_for_ten_days_slows_no_game_and_strikes_nobody(plan):
    all_there = pace.measure(plan, 4, TWICE_A_DAY, 8)
    one_away = pace.measure(plan, 4, TWICE_A_DAY, 8, GameWithOneAway)
    assert one_away["median_days"] <= all_there["median_days"]
    assert one_away["strikes_per_game"] == 0
