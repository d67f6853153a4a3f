"""Whether players could play, by the evidence in `Pulse`. Time when they could not is an outage.

They could if the web side and the sweep were alive, the public address led here, and moves could
be stored. No deadline passes without that evidence, and none until any outage is on record.
"""

import logging
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.actions import clock_steps, storage_faults
from games.models import Outage, Pulse
from games.models.uptime import AddressCheck, Cause

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=0.5)
LONGEST_SILENCE = timedelta(seconds=10)
RECENT = timedelta(seconds=3)
"""A fault that is known for certain is an outage once it has lasted this long."""
LONGEST_UNCHECKED = timedelta(seconds=15)
"""A check of the public address that hangs for this long has failed."""
LONGEST_FAULT = timedelta(days=7)


class Fault(NamedTuple):
    since: datetime
    cause: Cause


def is_past_waiting_for(since: datetime, now: datetime) -> bool:
    """Play goes on in the end, so that a guard that is mistaken cannot freeze games for good."""
    return now - since > LONGEST_FAULT / settings.CLOCK_SPEED


def beat(side: Literal["web_at", "sweep_at"], *, restarted: bool = False) -> None:
    """Note that one side is alive. After a restart, even a short silence was an outage."""
    check_for_step = clock_steps.watch()
    failed_store_at = storage_faults.unrecorded_failure()
    pulse = Pulse.current()
    is_calm = pulse and not (pulse.down_since or failed_store_at)
    if is_calm and abs(timezone.now() - getattr(pulse, side)) < BEAT / 2:
        return  # Another process has just said so.
    with transaction.atomic():
        pulse, now = Pulse.locked(), timezone.now()
        if check_for_step():
            beat(side, restarted=restarted)
            return
        storage_faults.update(pulse, failed_store_at, now)
        silence = RECENT if restarted else LONGEST_SILENCE
        if not pulse.down_since and (fault := _earliest_fault(pulse, now, silence)):
            # A fault that outlasts an outage begins the next one.
            last_end = Outage.objects.exclude(cause=Cause.DECLARED).values_list("end", flat=True)
            pulse.down_since = max(fault.since, last_end.last() or fault.since)
            pulse.down_cause = fault.cause
            logger.warning("Clocks have stopped: %s.", fault.cause.label)
        setattr(pulse, side, now)
        if pulse.down_since and not (
            _earliest_fault(pulse, now, RECENT) or clock_steps.is_settling(now)
        ):
            Outage.objects.create(start=pulse.down_since, end=now, cause=pulse.down_cause)
            pulse.down_since = None
        pulse.save()


def may_expire(due_at: datetime, now: datetime) -> bool:
    """Whether players could play right up to a time that has now passed."""
    pulse = _pulse_if_up(now)
    return pulse is not None and due_at <= (_vouched_until(pulse, now) or due_at)


def expiring_until(now: datetime) -> datetime | None:
    """The latest deadline that the sweep may enforce. A later one may have fallen in an outage."""
    pulse = _pulse_if_up(now)
    return min(now, pulse.web_at, _vouched_until(pulse, now) or now) if pulse else None


def is_down(now: datetime) -> bool:
    """Whether an outage is under way, or has yet to be put on record."""
    pulse = Pulse.current()
    return pulse is not None and _is_down(pulse, now)


def down_since(now: datetime) -> datetime | None:
    """The start of an outage that is under way, or has yet to be put on record."""
    if (pulse := Pulse.current()) is None:
        return None
    fault = _earliest_fault(pulse, now, LONGEST_SILENCE)
    return pulse.down_since or (fault.since if fault else None)


def last_sweep() -> datetime | None:
    return Pulse.objects.values_list("sweep_at", flat=True).first()


def latest_outage() -> int:
    clock_steps.record_if_any()
    return Outage.objects.values_list("pk", flat=True).last() or 0


def outages_after(outage_id: int) -> list[Outage]:
    return list(Outage.objects.filter(pk__gt=outage_id))


def _pulse_if_up(now: datetime) -> Pulse | None:
    """A web side that has been silent for a while may be down, even if that is not yet certain."""
    pulse = Pulse.current()
    return pulse if pulse and not _is_down(pulse, now) and now - pulse.web_at <= RECENT else None


def _is_down(pulse: Pulse, now: datetime) -> bool:
    return bool(pulse.down_since or _earliest_fault(pulse, now, LONGEST_SILENCE))


def _earliest_fault(pulse: Pulse, now: datetime, longest_silence: timedelta) -> Fault | None:
    faults = []
    alive_at = min(pulse.web_at, pulse.sweep_at)
    if now - alive_at > longest_silence:
        faults.append(Fault(alive_at, Cause.DOWN))
    if reached_at := _vouched_until(pulse, now):
        has_failed = pulse.unreached_since and now - pulse.unreached_since > RECENT
        # A web side that is down checks nothing, and that is no fault of the address.
        if has_failed or (now - reached_at > LONGEST_UNCHECKED and not faults):
            faults.append(Fault(reached_at, Cause.UNREACHABLE))
    if (since := pulse.store_failed_since) and not is_past_waiting_for(since, now):
        faults.append(Fault(since, Cause.STORAGE))
    return min(faults, default=None)


def _vouched_until(pulse: Pulse, now: datetime) -> datetime | None:
    """When the public address last led here, or None if that check does not hold the clocks."""
    since = pulse.unreached_since or pulse.reached_at
    if pulse.address_check != AddressCheck.TRUSTED or not since or is_past_waiting_for(since, now):
        return None
    return pulse.reached_at
