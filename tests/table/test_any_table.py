"""Moves, time, votes, leaving and outages in any order, at every game that there is."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.rulesets.base import Forfeit, Refusal
from games.rulesets.registry import RULESETS
from games.table import alarms, interventions, play
from games.table.moves import TABLE_MOVES
from games.table.state import Status
from games.table.terms import Mode
from tests.table.bench import Bench

SEATS = st.integers(0, 3)
SECONDS = st.sampled_from([1, 10, 31, 90, 3600, 86_400, 15 * 86_400])


class AnyTable(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(sorted(RULESETS)),
        mode=st.sampled_from([Mode.DAYS, Mode.LIVE]),
        seed=st.integers(0, 999),
    )
    def sit_down(self, game, mode, seed):
        self.bench = Bench(4, ruleset=RULESETS[game], mode=mode, seed=seed)
        self.desk = self.bench.desk

    @rule(picks=st.lists(st.integers(0, 40), min_size=1, max_size=12))
    def play_listed_moves(self, picks):
        for pick in picks:
            seats = list(self.bench.view().asks) or self.desk.still_in
            seat = seats[pick % len(seats)]
            if moves := [move for move in play.legal(self.desk, seat) if move != Forfeit()]:
                move = moves[0 if pick % 3 else pick % len(moves)]
                play.move(self.desk, seat, move, self.bench.view(seat).decision)

    @rule(
        seats=st.one_of(st.just([0, 1, 2, 3]), st.lists(SEATS)), move=st.sampled_from(TABLE_MOVES)
    )
    def try_a_table_move(self, seats, move):
        for seat in seats:
            before, listed = self.bench.stored(), move() in play.legal(self.desk, seat)
            try:
                play.move(self.desk, seat, move())
            except Refusal:
                assert not listed
                assert self.bench.stored() == before
            else:
                assert listed

    @precondition(lambda self: len(self.desk.still_in) > 2)
    @rule(seat=SEATS)
    def leave(self, seat):
        with suppress(Refusal):
            play.move(self.desk, seat, Forfeit())

    @rule(seconds=SECONDS)
    def wait(self, seconds):
        pause, game = self.desk.table.pause, self.bench.view().game
        strikes = list(self.desk.table.strikes)
        self.bench.wait(seconds=seconds)
        if pause and not pause.final_call and not self.desk.over:
            assert (self.bench.view().game, self.desk.table.strikes) == (game, strikes)

    @rule(seconds=SECONDS)
    def go_down(self, seconds):
        before = self.bench.view()
        self.bench.outage(seconds=seconds)
        alarms.ring(self.desk)
        assert self.desk.table.strikes == before.strikes or self.desk.over
        assert self.desk.still_in == before.still_in

    @rule(seat=SEATS, away=st.sets(SEATS))
    def come_and_go(self, seat, away):
        self.bench.away = away
        play.visit(self.desk, seat)

    @rule()
    def moderator_pauses(self):
        with suppress(Refusal):
            interventions.pause(self.desk)

    @invariant()
    def something_always_comes_next(self):
        assert (alarms.wake_at(self.desk) is None) == (self.desk.status is Status.FINISHED)

    @invariant()
    def clocks_run_for_exactly_those_awaited_and_never_in_a_pause(self):
        table = self.desk.table
        awaited = set() if table.pause or table.hold else set(self.desk.asks)
        assert set(table.clocks) == awaited
        assert awaited <= set(self.desk.still_in)

    def teardown(self):
        if hasattr(self, "bench"):
            self.bench.wait(days=800)
            assert self.bench.view().winners, "A table that is left alone comes to an end."
            assert self.bench.rebuilt() == (self.desk.table, self.desk.game)


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=120, stateful_step_count=40)
