"""Moves, time, votes, leaving and outages in any order, at every game that there is."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.rulesets.base import Forfeit, Refusal, Timing
from games.rulesets.registry import RULESETS
from games.table import alarms, cpus, hand_off, interventions, play
from games.table.desk import How
from games.table.moves import TABLE_MOVES
from games.table.state import Status
from games.table.terms import Mode
from tests.table.bench import Bench

WAYS = [
    {"mode": Mode.DAYS},
    {"mode": Mode.LIVE},
    {"mode": Mode.LIVE, "local": True, "timed": False},
    {"mode": Mode.LIVE, "local": True},
]
SEATS = st.integers(0, 3)
SECONDS = st.sampled_from([1, 10, 31, 90, 3600, 86_400, 15 * 86_400])


class AnyTable(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(sorted(RULESETS)),
        terms=st.sampled_from(WAYS),
        cpu_seats=st.sampled_from([(), (), (0,), (1, 3), (0, 1, 2)]),
        seed=st.integers(0, 999),
    )
    def sit_down(self, game, terms, cpu_seats, seed):
        self.bench = Bench(4, ruleset=RULESETS[game], seed=seed, cpus=cpu_seats, **terms)
        self.desk = self.bench.desk
        self.device = hand_off.Device(0)

    def move_cpus(self):
        desk = self.desk
        while asked := [seat for seat in cpus.awaited(desk) if seat in desk.asks]:
            move = desk.ruleset.safe_move(desk.game, asked[0])
            play.move(desk, asked[0], move, play.decision_id(desk.asks[asked[0]]), How.CPU)

    @rule()
    def cpus_play(self):
        self.move_cpus()

    @rule(seat=SEATS, step=st.sampled_from([hand_off.take, hand_off.ask_for, hand_off.let_bid]))
    def reach_for_the_device(self, seat, step):
        with suppress(Refusal):
            self.device = step(self.desk, self.device, seat)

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
        for seat in (seat for seat in seats if seat not in self.desk.table.cpus):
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
        if seat in self.desk.voters:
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
        desk = self.desk
        wakes = bool(alarms.wake_at(desk) or cpus.wake_at(desk, fast=False))
        if desk.status is Status.FINISHED or (desk.terms.local and desk.table.pause):
            assert not wakes
        else:
            assert wakes or not desk.terms.timed
            assert desk.voters

    @invariant()
    def cpus_are_never_struck_or_waited_on_to_agree(self):
        view, seats = self.bench.view(), self.desk.table.cpus
        assert not any(view.strikes[seat] for seat in seats)
        assert not {*view.undecided, *view.unready}.intersection(seats)
        assert self.desk.terms.timed or not any(view.strikes)

    @invariant()
    def a_shared_device_goes_to_someone_who_can_play_on(self):
        desk, before = self.desk, self.device
        self.device = device = hand_off.follow(desk, before)
        assert hand_off.follow(desk, device) == device
        if desk.over or desk.table.pause:
            assert not device.shown
            return
        assert device.seat in desk.voters
        if set(desk.asks).intersection(desk.voters):
            assert device.seat in desk.asks or device.lent
        if device.shown and not (before.shown and before.seat == device.seat):
            assert device.taken_for.startswith(f"{device.seat}:")
            assert desk.asks[device.seat].timing is not Timing.OPEN

    @invariant()
    def clocks_run_for_exactly_those_awaited_and_never_in_a_pause(self):
        table = self.desk.table
        stopped = table.pause or table.hold or not self.desk.terms.timed
        awaited = set() if stopped else set(self.desk.asks).difference(table.cpus)
        assert set(table.clocks) == awaited
        assert awaited <= set(self.desk.still_in)

    def teardown(self):
        if hasattr(self, "bench"):
            desk = self.desk
            while alarms.wake_at(desk) or set(cpus.awaited(desk)).intersection(desk.asks):
                self.move_cpus()
                self.bench.wait(days=800)
            keeps = desk.terms.local and (desk.table.pause or not desk.terms.timed)
            assert keeps or self.bench.view().winners, "A table that is left alone comes to an end."
            assert self.bench.rebuilt() == (self.desk.table, self.desk.game)


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=160, stateful_step_count=40)
