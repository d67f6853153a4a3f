"""Moves, time, votes, leaving and outages in any order, at every game that there is."""

from contextlib import suppress
from datetime import timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.rulesets.base import Forfeit, RuleViolation, Timing
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.rules import PRESETS
from games.table import alarms, cpus, hand_off, hand_overs, interventions, play, stand_ins
from games.table.engine import How
from games.table.facts import Parting
from games.table.moves import TABLE_MOVES
from games.table.state import Status
from games.table.terms import LastStrike, Mode
from tests.table.bench import Bench

WAYS = [
    {"mode": Mode.DAYS},
    {"mode": Mode.DAYS, "last_strike": LastStrike.STAND_IN},
    {"mode": Mode.LIVE},
    {"mode": Mode.LIVE, "last_strike": LastStrike.STAND_IN},
    {"mode": Mode.LIVE, "local": True, "timed": False},
    {"mode": Mode.LIVE, "local": True},
]
GAMES = [*((RULESETS[key], {}) for key in sorted(RULESETS)), (RENT_PARTY, PRESETS["party"].rules)]
SEATS = st.integers(0, 3)
SECONDS = st.sampled_from([1, 10, 31, 90, 3600, 86_400, 15 * 86_400])


class AnyTable(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(GAMES),
        terms=st.sampled_from(WAYS),
        cpu_seats=st.sampled_from([(), (), (0,), (1, 3), (0, 1, 2)]),
        seed=st.integers(0, 999),
    )
    def sit_down(self, game, terms, cpu_seats, seed):
        ruleset, rules = game
        self.bench = Bench(4, ruleset=ruleset, rules=rules, seed=seed, cpus=cpu_seats, **terms)
        self.engine = self.bench.engine
        self.device = hand_off.Device(0)

    def move_cpus(self):
        engine = self.engine
        while asked := [seat for seat in cpus.awaited(engine) if seat in engine.asks]:
            move = engine.ruleset.safe_move(engine.game, asked[0])
            if asked[0] in engine.state.stand_ins:
                play.move_for_stand_in(engine, asked[0], move)
            else:
                play.move(engine, asked[0], move, play.decision_id(engine.asks[asked[0]]), How.CPU)

    @rule()
    def cpus_play(self):
        self.move_cpus()

    @precondition(lambda self: self.engine.terms.local)
    @rule(seat=SEATS, step=st.sampled_from([hand_off.take, hand_off.ask_for, hand_off.let_bid]))
    def reach_for_the_device(self, seat, step):
        with suppress(RuleViolation):
            self.device = step(self.engine, self.device, seat)

    @rule(picks=st.lists(st.integers(0, 40), min_size=1, max_size=12))
    def play_listed_moves(self, picks):
        for pick in picks:
            seats = list(self.bench.view().asks) or self.engine.still_in
            seat = seats[pick % len(seats)]
            if moves := [move for move in play.legal(self.engine, seat) if move != Forfeit()]:
                move = moves[0 if pick % 3 else pick % len(moves)]
                play.move(self.engine, seat, move, self.bench.view(seat).decision)

    @rule(
        seats=st.one_of(st.just([0, 1, 2, 3]), st.lists(SEATS)),
        kind=st.sampled_from(TABLE_MOVES),
        to=SEATS,
    )
    def try_a_table_move(self, seats, kind, to):
        move = kind(to) if {"to", "seat"}.intersection(kind.__struct_fields__) else kind()
        for seat in (seat for seat in seats if seat not in self.engine.state.cpus):
            before, listed = self.bench.stored(), move in play.legal(self.engine, seat)
            try:
                play.move(self.engine, seat, move)
            except RuleViolation:
                assert not listed
                assert self.bench.stored() == before
            else:
                assert listed

    @precondition(lambda self: len(self.engine.still_in) > 2)
    @rule(seat=SEATS)
    def leave(self, seat):
        if seat in self.engine.voters:
            with suppress(RuleViolation):
                play.move(self.engine, seat, Forfeit())

    @rule(seat=SEATS)
    def hand_over(self, seat):
        engine = self.engine
        if seat in engine.people and not (engine.over or engine.terms.local):
            hand_overs.hand_over(engine, seat, Parting.GIVEN, None)
            assert not engine.state.strikes[seat]
            assert seat not in engine.state.stand_ins
            if clock := engine.state.clocks.get(seat):
                assert self.bench.left(seat) == engine.times.clocks[clock.timing]

    @rule(seconds=SECONDS)
    def wait(self, seconds):
        pause, game = self.engine.state.pause, self.bench.view().game
        strikes = list(self.engine.state.strikes)
        self.bench.wait(seconds=seconds)
        if pause and not pause.final_call and self.engine.state.pause:
            assert (self.bench.view().game, self.engine.state.strikes) == (game, strikes)

    @rule(seconds=SECONDS)
    def go_down(self, seconds):
        before = self.bench.view()
        self.bench.outage(seconds=seconds)
        alarms.run_due(self.engine)
        assert self.engine.state.strikes == before.strikes or self.engine.over
        assert self.engine.still_in == before.still_in

    @rule(seat=SEATS, disconnected=st.sets(SEATS))
    def come_and_go(self, seat, disconnected):
        self.bench.disconnected = disconnected
        play.visit(self.engine, seat)

    @rule(days=st.dictionaries(SEATS, st.sampled_from([1, 20])))
    def go_away_and_come_back(self, days):
        now = self.engine.now
        play.follow_away(self.engine, {seat: now + timedelta(days[seat]) for seat in days})

    @rule()
    def moderator_pauses(self):
        with suppress(RuleViolation):
            interventions.pause(self.engine)

    @invariant()
    def something_always_comes_next(self):
        engine = self.engine
        wakes = bool(alarms.wake_at(engine) or cpus.wake_at(engine, fast=False))
        if engine.status is Status.FINISHED or (engine.terms.local and engine.state.pause):
            assert not wakes
        else:
            assert wakes or not engine.terms.timed
            assert engine.voters or stand_ins.away(engine)

    @invariant()
    def cpus_are_never_struck_or_waited_on_to_agree(self):
        view, seats = self.bench.view(), self.engine.state.cpus
        assert not any(view.strikes[seat] for seat in seats)
        assert not {*view.undecided, *view.unready}.intersection(seats)
        assert self.engine.terms.timed or not any(view.strikes)

    @invariant()
    def stand_ins_have_no_vote_and_no_offers(self):
        view = self.bench.view()
        parties = {seat for offer in view.proposals for seat in (offer.by, offer.to)}
        assert not {*view.awaited, *view.unready}.intersection(view.stand_ins)
        assert view.pause or view.winners or not parties.intersection(view.stand_ins)

    @invariant()
    def a_shared_device_goes_to_someone_who_can_play_on(self):
        engine, before = self.engine, self.device
        if not engine.terms.local:
            return
        self.device = device = hand_off.follow(engine, before)
        assert hand_off.follow(engine, device) == device
        if engine.over or engine.state.pause:
            assert not device.shown
            return
        assert device.seat in engine.voters
        if set(engine.asks).intersection(engine.voters):
            assert device.seat in engine.asks or device.lent
        if device.shown and not (before.shown and before.seat == device.seat):
            assert device.taken_for.startswith(f"{device.seat}:")
            assert engine.asks[device.seat].timing is not Timing.OPEN

    @invariant()
    def clocks_run_for_exactly_those_awaited_and_never_in_a_pause(self):
        table = self.engine.state
        stopped = table.is_stopped or not self.engine.terms.timed
        awaited = (
            set() if stopped else set(self.engine.asks).difference(table.cpus, table.stand_ins)
        )
        if self.engine.terms.local and any(self.engine.asks[it].timing.is_secret for it in awaited):
            assert len(table.clocks) == 1, "On one device, secret answers are timed one by one."
            assert set(table.clocks) <= awaited
        else:
            assert set(table.clocks) == awaited
        assert awaited <= set(self.engine.still_in)

    def teardown(self):
        if hasattr(self, "bench"):
            engine = self.engine
            while alarms.wake_at(engine) or set(cpus.awaited(engine)).intersection(engine.asks):
                self.move_cpus()
                self.bench.wait(days=800)
            keeps = engine.terms.local and (engine.state.pause or not engine.terms.timed)
            assert keeps or self.bench.view().winners, "A table that is left alone comes to an end."
            assert self.bench.rebuilt() == (self.engine.state, self.engine.game)


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=160, stateful_step_count=40)
