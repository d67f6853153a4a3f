"""Everything that a table does at a set time, with nobody there."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import TypeAlias

from games.rulesets.base import Ask, Timing
from games.table import flow, orders, pauses, stand_ins, strikes
from games.table.clocks import is_timed
from games.table.engine import How, TableEngine
from games.table.facts import (
    BiddingTimed,
    Ending,
    EndTimed,
    ReturnDateCame,
    SafeDaysEnded,
    VoteEnded,
)
from games.table.state import Bidding

Alarm: TypeAlias = tuple[datetime, Callable[[], None]]


def next_alarm(engine: TableEngine) -> Alarm | None:
    return min(_alarms(engine), key=lambda alarm: alarm[0], default=None)


def wake_at(engine: TableEngine) -> datetime | None:
    alarm = next_alarm(engine)
    return alarm[0] if alarm else None


def run_due(engine: TableEngine) -> None:
    """Do all that has fallen due, earliest first."""
    while (alarm := next_alarm(engine)) and alarm[0] <= engine.now:
        flow.advance_after(engine, alarm[1])


def _alarms(engine: TableEngine) -> Iterator[Alarm]:
    state = engine.state
    for seat in state.clocks:
        if due := orders.due_at(engine, seat):
            yield due, lambda: None  # Orders are played after any alarm.
    if state.clocks:
        yield min(clock.deadline for clock in state.clocks.values()), lambda: _time_out(engine)
    for seat, stand_in in stand_ins.playing(engine).items():
        if stand_in.until and not engine.over:
            yield stand_in.until, partial(stand_ins.set_away, engine, seat, None)
    if vote := state.vote:
        yield vote.until, lambda: engine.emit(VoteEnded(vote.motion))
    if state.hold:
        yield state.hold.until, lambda: pauses.end_hold(engine)
    if (bidding := state.bidding) and bidding.small_raises_until:
        yield bidding.small_raises_until, lambda: _raise_stakes(engine, bidding)
    if state.pause and engine.terms.local:
        return
    if pause := state.pause:
        if pause.return_at and not pause.return_came:
            yield pause.return_at, lambda: engine.emit(ReturnDateCame())
        if pause.seats_safe:
            yield pause.safe_until, lambda: engine.emit(SafeDaysEnded())
        if pause.final_call:
            yield pause.final_call.until, lambda: pauses.end_final_call(engine)
        else:
            yield pause.longest_until, lambda: engine.call_off(Ending.LONG_PAUSE)
    elif state.ends_at and not state.is_stopped:
        yield state.ends_at, lambda: _call_last_round(engine)


def _time_out(engine: TableEngine) -> None:
    clocks = engine.state.clocks
    timed = (ask for seat, ask in engine.asks.items() if seat in clocks)
    late = [ask for ask in timed if clocks[ask.seat].deadline <= engine.now]
    for ask in late:
        strikes.time_out(engine, ask)
    if engine.ruleset.shares_turns:
        strikes.close_turns(engine)
    for ask in late:
        while _is_still_open(engine, ask):
            flow.play_safely(engine, ask.seat, How.SAFE)


def _is_still_open(engine: TableEngine, missed: Ask) -> bool:
    """A debt takes several safe moves to settle, and so may a seat's part in a round."""
    ask = engine.asks.get(missed.seat)
    if ask is None:
        return False
    return ask.id == missed.id or (ask.timing is Timing.ROUND and is_timed(engine, ask))


def _raise_stakes(engine: TableEngine, bidding: Bidding) -> None:
    engine.emit(BiddingTimed(Bidding(bidding.ask, None)))
    engine.record(engine.ruleset.raise_stakes(engine.game))


def _call_last_round(engine: TableEngine) -> None:
    engine.emit(EndTimed(None))
    engine.record(engine.ruleset.call_last_round(engine.game))
