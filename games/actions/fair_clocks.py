"""A strike needs evidence that the player could have played. This is where a table asks for it.

The site must have been up, reachable and able to store a move, which `uptime` knows, and we must
not have failed to tell the player, which the outbox knows. Time is given for whatever is missing.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.actions import clock_steps, lobby_clock, uptime
from games.actions.nudges.duties import Subject, duties
from games.actions.nudges.writer import notice_key
from games.models import Outage, Seat, Table
from games.models.uptime import Cause
from games.table import extensions
from games.table.engine import How, TableEngine
from games.table.state import Status
from notifications import failures


def apply_outages(table: Table, engine: TableEngine | None, outages: Sequence[Outage]) -> None:
    """Steps of the clock that follow each other are applied as one, since they often cancel out."""
    step = timedelta()
    for outage in outages:
        if outage.cause == Cause.CLOCK_STEP:
            step += outage.end - outage.start
        else:
            _step_clock(table, engine, step)
            step = timedelta()
            start = outage.start
            if outage.cause == Cause.DECLARED and table.started_at:
                start = max(start, table.started_at)  # The game may be younger than the outage.
            if start <= outage.end:
                give_back(table, engine, start, outage.end)
        table.last_outage = outage.pk
    _step_clock(table, engine, step)


def give_back(table: Table, engine: TableEngine | None, start: datetime, end: datetime) -> None:
    if engine:
        extensions.credit_outage(engine, start, end)
    elif table.status == Status.LOBBY:
        lobby_clock.credit_outage(table, start, end)


def wait_for_failed_nudges(table: Table, seats: Sequence[Seat], engine: TableEngine) -> None:
    for seat in untold_seats(table, seats, engine):
        if extensions.is_running_low(engine, seat):
            extensions.wait_for_nudge(engine, seat)


def untold_seats(table: Table, seats: Sequence[Seat], engine: TableEngine) -> list[int]:
    """Those who are running low on time for something that we have failed to tell them of.

    In a live room nobody depends on a nudge, and the others could not wait for one.
    """
    if table.is_live or table.is_local:
        return []
    keys = {
        notice_key(table, duty.seat, duty.name): duty.seat
        for duty, stage in duties(engine).items()
        if duty.subject in (Subject.ASK, Subject.PAUSE)
        and stage.deadline
        and extensions.is_running_low(engine, duty.seat)
    }
    return [
        keys[failure.key]
        for failure in failures.undelivered(keys, engine.now)
        if not uptime.is_past_waiting_for(failure.since, engine.now)
        and not _has_seen(table, seats[keys[failure.key]], failure.posted_at)
    ]


def _has_seen(table: Table, seat: Seat, posted_at: datetime) -> bool:
    """By a visit since the decision opened, or because their own move opened it."""
    opened_at = table.events.filter(at__lte=posted_at).values_list("at", flat=True).last()
    by_hand = table.events.filter(seat=seat.number, how=How.HAND, at__gte=opened_at or posted_at)
    return bool(seat.seen_at and seat.seen_at >= posted_at) or by_hand.exists()


def _step_clock(table: Table, engine: TableEngine | None, step: timedelta) -> None:
    if abs(step) < clock_steps.SMALLEST:
        return
    if engine:
        extensions.step_clock(engine, step)
    else:
        table.lobby_until += step
