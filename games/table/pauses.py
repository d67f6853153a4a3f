"""A paused table: getting ready, the final call, and resuming."""

from datetime import datetime, timedelta

from games.rulesets.base import Refusal
from games.rulesets.phrase import phrase as _
from games.table.desk import Desk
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
from games.table.sentences import duration
from games.table.state import FinalCall, Hold, Pause
from games.table.terms import SEATS_SAFE

FURTHEST_RETURN = timedelta(days=366)


def begin(desk: Desk, return_at: datetime | None = None) -> None:
    now, times = desk.now, desk.times
    end_hold(desk)
    desk.emit(Paused(Pause(now, now + times.seats_safe, now + times.longest_pause, return_at)))


def set_ready(desk: Desk, seat: int, ready: bool) -> TableFact:
    pause = _current(desk)
    if ready and seat in pause.ready:
        raise Refusal(_("You are already marked as ready."))
    if not ready and seat not in pause.ready:
        raise Refusal(_("You are not marked as ready."))
    if not ready and pause.final_call:
        raise Refusal(_("Ready cannot be taken back during a final call."))
    return ReadyChanged(seat, ready)


def give_final_call(desk: Desk, seat: int) -> TableFact:
    pause = _current(desk)
    if pause.final_call:
        raise Refusal(_("The final call has already been given."))
    if pause.seats_safe:
        length = duration(SEATS_SAFE)
        raise Refusal(_("Every seat is safe for the first {length} of a pause.", length=length))
    if seat not in pause.ready:
        raise Refusal(_("Only someone who is ready can give the final call."))
    return FinalCallGiven(FinalCall(seat, desk.now, desk.now + desk.times.final_call))


def unready(desk: Desk) -> list[int]:
    pause = desk.table.pause
    if pause is None or (desk.terms.local and pause.ready):
        return []
    return [seat for seat in desk.voters if seat not in pause.ready]


def end_final_call(desk: Desk) -> None:
    desk.dismiss(unready(desk), Dismissal.FINAL_CALL)


def resume_if_ready(desk: Desk) -> None:
    pause = desk.table.pause
    if pause is None or unready(desk):
        return
    desk.emit(Resumed())
    _leave_out_of_minutes(desk, pause.started)
    if desk.live and not desk.terms.local:
        away = set(desk.away()).intersection(desk.voters) - {desk.entries[-1].seat}
        if away:
            until = desk.now + desk.times.longest_hold
            desk.emit(HoldChanged(Hold(tuple(sorted(away)), desk.now, until)))


def stop_holding_for(desk: Desk, seat: int) -> None:
    hold = desk.table.hold
    if hold and seat in hold.seats:
        if others := tuple(other for other in hold.seats if other != seat):
            desk.emit(HoldChanged(Hold(others, hold.started, hold.until)))
        else:
            end_hold(desk)


def end_hold(desk: Desk) -> None:
    if hold := desk.table.hold:
        desk.emit(HoldChanged(None))
        _leave_out_of_minutes(desk, hold.started)


def _leave_out_of_minutes(desk: Desk, since: datetime) -> None:
    if desk.table.ends_at:
        desk.emit(EndTimed(desk.table.ends_at + (desk.now - since)))


def _current(desk: Desk) -> Pause:
    if desk.table.pause is None:
        raise Refusal(_("The game is not paused."))
    return desk.table.pause
