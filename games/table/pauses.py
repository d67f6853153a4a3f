"""A paused table: getting ready, the final call, and resuming."""

from datetime import datetime, timedelta

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.table import stand_ins
from games.table.engine import TableEngine
from games.table.facts import (
    Dismissal,
    EndTimed,
    FinalCallGiven,
    HoldChanged,
    Paused,
    ReadyChanged,
    Resumed,
    TableFact,
)
from games.table.grace import deadline_after
from games.table.sentences import duration
from games.table.state import FinalCall, Hold, Pause
from games.table.terms import SEATS_SAFE

FURTHEST_RETURN = timedelta(days=366)


def begin(engine: TableEngine, return_at: datetime | None = None) -> None:
    now, times = engine.now, engine.times
    end_hold(engine)
    engine.emit(Paused(Pause(now, now + times.seats_safe, now + times.longest_pause, return_at)))


def set_ready(engine: TableEngine, seat: int, ready: bool) -> TableFact:
    pause = _current(engine)
    if ready and seat in pause.ready:
        raise RuleViolation(_("You are already marked as ready."))
    if not ready and seat not in pause.ready:
        raise RuleViolation(_("You are not marked as ready."))
    if not ready and pause.final_call:
        raise RuleViolation(_("Ready cannot be taken back during a final call."))
    return ReadyChanged(seat, ready)


def give_final_call(engine: TableEngine, seat: int) -> TableFact:
    pause = _current(engine)
    if pause.final_call:
        raise RuleViolation(_("The final call has already been given."))
    if pause.seats_safe:
        length = duration(SEATS_SAFE)
        raise RuleViolation(
            _("Every seat is safe for the first {length} of a pause.", length=length)
        )
    if seat not in pause.ready:
        raise RuleViolation(_("Only someone who is ready can give the final call."))
    return FinalCallGiven(FinalCall(seat, engine.now, final_call_deadline(engine)))


def final_call_deadline(engine: TableEngine) -> datetime:
    """For one that starts now."""
    return deadline_after(engine.now, engine.times.final_call, engine.terms.weekends)


def unready(engine: TableEngine) -> list[int]:
    pause = engine.state.pause
    if pause is None or (engine.terms.local and pause.ready):
        return []
    return [seat for seat in engine.voters if seat not in pause.ready]


def end_final_call(engine: TableEngine) -> None:
    engine.dismiss(unready(engine), Dismissal.FINAL_CALL)


def resume_if_ready(engine: TableEngine) -> None:
    """If everyone is away the pause stays, unless a final call would run out with nobody late."""
    pause = engine.state.pause
    if pause is None or unready(engine):
        return
    if not (engine.voters or (pause.final_call and stand_ins.away(engine))):
        return
    engine.emit(Resumed())
    _leave_out_of_minutes(engine, pause.started)
    hold_for_absent(engine)


def hold_for_absent(engine: TableEngine) -> None:
    if engine.live and not engine.terms.local:
        absent = set(engine.disconnected()).intersection(engine.voters) - {engine.entries[-1].seat}
        if absent:
            until = engine.now + engine.times.longest_hold
            engine.emit(HoldChanged(Hold(tuple(sorted(absent)), engine.now, until)))


def stop_holding_for(engine: TableEngine, seat: int) -> None:
    hold = engine.state.hold
    if hold and seat in hold.seats:
        if others := tuple(other for other in hold.seats if other != seat):
            engine.emit(HoldChanged(Hold(others, hold.started, hold.until)))
        else:
            end_hold(engine)


def end_hold(engine: TableEngine) -> None:
    if hold := engine.state.hold:
        engine.emit(HoldChanged(None))
        _leave_out_of_minutes(engine, hold.started)


def _leave_out_of_minutes(engine: TableEngine, since: datetime) -> None:
    if engine.state.ends_at:
        engine.emit(EndTimed(engine.state.ends_at + (engine.now - since)))


def _current(engine: TableEngine) -> Pause:
    if engine.state.pause is None:
        raise RuleViolation(_("The game is not paused."))
    return engine.state.pause
