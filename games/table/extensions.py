"""Moves deadlines back: for an outage, or at a moderator's word."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias

from msgspec.structs import replace

from games.rulesets.base import Timing
from games.table.desk import Desk, How
from games.table.facts import (
    ClocksSet,
    EndTimed,
    Extended,
    HoldChanged,
    OutageCredited,
    TableFact,
)
from games.table.grace import QuietHours, deadline_after, running_time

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


def credit_outage(desk: Desk, start: datetime, end: datetime) -> None:
    table, least = desk.table, desk.times.least_after_outage
    facts = postponed(desk, after_outage(start, end, least))
    if table.ends_at and not (table.pause or table.hold) and table.ends_at > start:
        facts.append(EndTimed(table.ends_at + (end - start)))
    if facts:
        mattered = any(start < deadline < end + least for deadline in costly_deadlines(desk))
        desk.begin_entry(How.TABLE)
        desk.emit(OutageCredited(start, end, mattered), *facts)


def costly_deadlines(desk: Desk) -> list[datetime]:
    """The deadlines at which a player stands to lose something."""
    table = desk.table
    deadlines = [
        clock.deadline for clock in table.clocks.values() if not _lingers(desk, clock.timing)
    ]
    if table.vote:
        deadlines.append(table.vote.until)
    if table.pause and table.pause.final_call:
        deadlines.append(table.pause.final_call.until)
    return deadlines


def postponed(desk: Desk, postpone: Postpone) -> list[TableFact]:
    """The facts that would move every running clock, vote, hold and final call."""
    table = desk.table
    facts: list[TableFact] = []
    clocks = {
        seat: clock
        if _lingers(desk, clock.timing)
        else replace(clock, deadline=postpone(clock.started, clock.deadline, clock.quiet))
        for seat, clock in table.clocks.items()
    }
    if clocks != table.clocks:
        facts.append(ClocksSet(clocks, dict(table.saved)))
    vote, hold, call = table.vote, table.hold, table.pause and table.pause.final_call
    if vote and (until := postpone(vote.started, vote.until, None)) != vote.until:
        facts.append(Extended(vote_until=until))
    if call and (until := postpone(call.started, call.until, None)) != call.until:
        facts.append(Extended(final_call_until=until))
    if hold and (until := postpone(hold.started, hold.until, None)) != hold.until:
        facts.append(HoldChanged(replace(hold, until=until)))
    return facts


def _lingers(desk: Desk, timing: Timing) -> bool:
    """Nothing renews the two minutes before a turn over days ends by itself."""
    return timing is Timing.CLOSING and not desk.live
