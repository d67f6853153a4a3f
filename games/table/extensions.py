"""Moves deadlines: for an outage, a step of the clock, a failed nudge, or at a moderator's word."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias

from msgspec.structs import replace

from games.rulesets.base import Timing
from games.table import pauses
from games.table.clocks import whole_time
from games.table.engine import How, TableEngine
from games.table.facts import (
    ClocksSet,
    ClockStepped,
    EndTimed,
    Extended,
    HoldChanged,
    NudgeFailed,
    OutageCredited,
    TableFact,
)
from games.table.grace import QuietHours, deadline_after, running_time

LOW = 0.6
"""The share of a deadline below which a seat that has not been told gets it all again."""

Postpone: TypeAlias = Callable[[datetime, datetime, QuietHours | None], datetime]
"""From a clock's start, deadline and quiet hours to its new deadline."""


def after_outage(start: datetime, end: datetime, least: timedelta) -> Postpone:
    """Each clock goes on from the outage's end with what it had left at its start."""

    def postpone(started: datetime, deadline: datetime, quiet: QuietHours | None) -> datetime:
        if deadline <= start or started >= end:
            return deadline
        left = running_time(max(start, started), deadline, quiet)
        return max(deadline, deadline_after(end, max(left, least), quiet))

    return postpone


def credit_outage(engine: TableEngine, start: datetime, end: datetime) -> None:
    state, least = engine.state, engine.times.least_after_outage
    facts = postponed(engine, after_outage(start, end, least))
    if state.ends_at and not state.is_stopped and state.ends_at > start:
        facts.append(EndTimed(state.ends_at + (end - start)))
    if facts:
        mattered = any(start < deadline < end + least for deadline in costly_deadlines(engine))
        engine.begin_entry(How.TABLE)
        engine.emit(OutageCredited(start, end, mattered), *facts)


def step_clock(engine: TableEngine, step: timedelta) -> None:
    engine.begin_entry(How.TABLE)
    engine.emit(ClockStepped(step))
    for orders in engine.orders_states.values():
        for name in "visit_ends", "held_until", "waits_until", "ready_at", "due":
            if at := getattr(orders, name):
                setattr(orders, name, at + step)


def is_running_low(engine: TableEngine, seat: int) -> bool:
    """Whether a nudge that went out soon could leave the seat with under half of its time."""
    state, now = engine.state, engine.now
    if state.pause and (call := state.pause.final_call):
        return running_time(now, call.until, engine.terms.weekends) < LOW * engine.times.final_call
    clock = state.clocks.get(seat)
    if clock is None:
        return False
    return running_time(now, clock.deadline, clock.quiet) < LOW * engine.times.clocks[clock.timing]


def wait_for_nudge(engine: TableEngine, seat: int) -> None:
    """Gives the seat its whole time again. A final call has one deadline for everyone."""
    state, now = engine.state, engine.now
    engine.begin_entry(How.TABLE)
    engine.emit(NudgeFailed(seat))
    if state.pause:
        engine.emit(Extended(final_call_until=pauses.final_call_deadline(engine)))
    else:
        clock = state.clocks[seat]
        deadline = deadline_after(now, whole_time(engine, engine.asks[seat]), clock.quiet)
        clocks = state.clocks | {seat: replace(clock, deadline=deadline)}
        engine.emit(ClocksSet(clocks, dict(state.saved)))


def costly_deadlines(engine: TableEngine) -> list[datetime]:
    """The deadlines at which a player stands to lose something."""
    state = engine.state
    deadlines = [
        clock.deadline for clock in state.clocks.values() if not _lingers(engine, clock.timing)
    ]
    if state.vote:
        deadlines.append(state.vote.until)
    if state.pause and state.pause.final_call:
        deadlines.append(state.pause.final_call.until)
    return deadlines


def postponed(engine: TableEngine, postpone: Postpone) -> list[TableFact]:
    """The facts that would move every running clock, vote, hold and final call."""
    state = engine.state
    facts: list[TableFact] = []
    clocks = {
        seat: clock
        if _lingers(engine, clock.timing)
        else replace(clock, deadline=postpone(clock.started, clock.deadline, clock.quiet))
        for seat, clock in state.clocks.items()
    }
    if clocks != state.clocks:
        facts.append(ClocksSet(clocks, dict(state.saved)))
    vote, hold, call = state.vote, state.hold, state.pause and state.pause.final_call
    if vote and (until := postpone(vote.started, vote.until, None)) != vote.until:
        facts.append(Extended(vote_until=until))
    if call and (until := postpone(call.started, call.until, engine.terms.weekends)) != call.until:
        facts.append(Extended(final_call_until=until))
    if hold and (until := postpone(hold.started, hold.until, None)) != hold.until:
        facts.append(HoldChanged(replace(hold, until=until)))
    return facts


def _lingers(engine: TableEngine, timing: Timing) -> bool:
    """Nothing renews the two minutes before a turn over days ends by itself."""
    return timing is Timing.CLOSING and not engine.live
