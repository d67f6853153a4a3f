"""Notices when the machine's clock is stepped, so that each deadline keeps the time that it had."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Outage, Pulse, Table
from games.models.uptime import Cause
from notifications import outbox

logger = logging.getLogger(__name__)

SMALLEST = timedelta(seconds=10)
"""A smaller step forward is a short silence like any other, and one back only gives time."""
SETTLING = timedelta(seconds=15)
"""Nothing expires for this long after a step forward, which is often taken back at once."""
_PULSE_TIMES = (
    *("web_at", "sweep_at", "down_since", "reached_at", "unreached_since"),
    *("store_failed_since", "store_failed_at"),
)

_offset: float | None = None
"""The wall clock less the monotonic one, when last seen. It is None outside a server."""


def start_watching() -> None:
    """A heartbeat in the future means that the clock went back while the server was stopped."""
    global _offset
    _offset = _current_offset()
    with transaction.atomic():
        pulse = Pulse.objects.select_for_update().first()
        if pulse and (step := timezone.now() - _last_beat(pulse)) < -SMALLEST:
            _record(pulse, step)


def record_if_any() -> None:
    """Whatever is about to read the time for a table calls this first. It seldom has work to do."""
    offset = _current_offset()
    if _offset is None:
        return
    step = timedelta(seconds=offset - _offset)
    if abs(step) < SMALLEST:
        _remember(offset)
        return
    with transaction.atomic():
        pulse = Pulse.locked()
        # Every process sees the step. Once one has recorded it, the heartbeats are on the new time.
        age = timezone.now() - _last_beat(pulse)
        if abs(age - step) < abs(age):
            _record(pulse, step)
        transaction.on_commit(partial(_remember, offset))


def watch() -> Callable[[], bool]:
    """Records any step, and gives a test of whether there has been another since.

    A time that was read after waiting for a lock may be on a clock that the rows are not on yet.
    """
    offset = _current_offset()
    record_if_any()
    return lambda: (
        _offset is not None and abs(_current_offset() - offset) >= SMALLEST.total_seconds()
    )


def is_settling(now: datetime) -> bool:
    last = Outage.objects.last()
    is_forward = last and last.cause == Cause.CLOCK_STEP and last.start < last.end
    return bool(last and is_forward and abs(now - last.end) < SETTLING)


def may_be_ahead() -> bool:
    """Nothing is removed for its age meanwhile."""
    record_if_any()
    return is_settling(timezone.now())


def _record(pulse: Pulse, step: timedelta) -> None:
    """Each table applies the step when it is next locked. What finds them has to move now."""
    now = timezone.now()
    logger.warning("The clock jumped by %d seconds.", step.total_seconds())
    Outage.objects.create(start=now - step, end=now, cause=Cause.CLOCK_STEP)
    for name in _PULSE_TIMES:
        if value := getattr(pulse, name):
            setattr(pulse, name, value + step)
    if step > timedelta() and not pulse.down_since:
        pulse.down_since, pulse.down_cause = now, Cause.DOWN
    pulse.save()
    for name in "wake_at", "cpu_at", "failing_since":
        Table.objects.filter(**{f"{name}__isnull": False}).update(**{name: F(name) + step})
    outbox.shift_times(step)


def _last_beat(pulse: Pulse) -> datetime:
    return max(pulse.web_at, pulse.sweep_at)


def _current_offset() -> float:
    return time.time() - time.monotonic()


def _remember(offset: float) -> None:
    global _offset
    _offset = offset
