"""Everything that a table does at a set time, with nobody there."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import TypeAlias

from games.rulesets.base import Ask, Timing
from games.table import flow, orders, pauses, strikes
from games.table.clocks import is_timed
from games.table.desk import Desk, How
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


def next_alarm(desk: Desk) -> Alarm | None:
    return min(_alarms(desk), key=lambda alarm: alarm[0], default=None)


def wake_at(desk: Desk) -> datetime | None:
    alarm = next_alarm(desk)
    return alarm[0] if alarm else None


def ring(desk: Desk) -> None:
    """Do all that has fallen due, earliest first."""
    while (alarm := next_alarm(desk)) and alarm[0] <= desk.now:
        flow.go_on(desk, alarm[1])


def _alarms(desk: Desk) -> Iterator[Alarm]:
    table = desk.table
    for seat in table.clocks:
        if due := orders.due_at(desk, seat):
            yield due, lambda: None  # Carrying on plays them.
    if table.clocks:
        yield min(clock.deadline for clock in table.clocks.values()), lambda: _time_out(desk)
    if vote := table.vote:
        yield vote.until, lambda: desk.emit(VoteEnded(vote.motion))
    if table.hold:
        yield table.hold.until, lambda: pauses.end_hold(desk)
    if (bidding := table.bidding) and bidding.small_raises_until:
        yield bidding.small_raises_until, lambda: _raise_stakes(desk, bidding)
    if table.pause and desk.terms.local:
        return
    if pause := table.pause:
        if pause.return_at and not pause.return_came:
            yield pause.return_at, lambda: desk.emit(ReturnDateCame())
        if pause.seats_safe:
            yield pause.safe_until, lambda: desk.emit(SafeDaysEnded())
        if pause.final_call:
            yield pause.final_call.until, lambda: pauses.end_final_call(desk)
        else:
            yield pause.longest_until, lambda: desk.call_off(Ending.LONG_PAUSE)
    elif table.ends_at and not table.hold:
        yield table.ends_at, lambda: _call_last_round(desk)


def _time_out(desk: Desk) -> None:
    clocks = desk.table.clocks
    timed = (ask for seat, ask in desk.asks.items() if seat in clocks)
    late = [ask for ask in timed if clocks[ask.seat].deadline <= desk.now]
    for ask in late:
        strikes.time_out(desk, ask)
    if desk.ruleset.shares_turns:
        strikes.close_turns(desk)
    for ask in late:
        while _is_still_open(desk, ask):
            flow.play_safely(desk, ask.seat, How.SAFE)


def _is_still_open(desk: Desk, missed: Ask) -> bool:
    """A debt takes several safe moves to settle, and so may a seat's part in a round."""
    ask = desk.asks.get(missed.seat)
    if ask is None:
        return False
    return ask.id == missed.id or (ask.timing is Timing.ROUND and is_timed(desk, ask))


def _raise_stakes(desk: Desk, bidding: Bidding) -> None:
    desk.emit(BiddingTimed(Bidding(bidding.ask, None)))
    desk.record(desk.ruleset.raise_stakes(desk.game))


def _call_last_round(desk: Desk) -> None:
    desk.emit(EndTimed(None))
    desk.record(desk.ruleset.call_last_round(desk.game))
