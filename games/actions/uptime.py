"""Knows when the service was down, from the heartbeats of the web side and the sweep."""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from games.models import Outage, Pulse

BEAT = timedelta(seconds=0.5)
LONGEST_SILENCE = timedelta(seconds=10)
# A web side that has been silent for longer may be down, so nothing expires.
RECENT = timedelta(seconds=3)


def beat(side: Literal["web_at", "sweep_at"], *, restarted: bool = False) -> None:
    """Note that one side is alive. After a restart, even a short silence was an outage."""
    pulse = _pulse()
    if pulse and not pulse.down_since and timezone.now() - getattr(pulse, side) < BEAT / 2:
        return  # Another process has just said so.
    with transaction.atomic():
        now = timezone.now()
        pulse, _ = Pulse.objects.select_for_update().get_or_create(
            pk=1, defaults={"web_at": now, "sweep_at": now}
        )
        if not pulse.down_since and now - _alive_at(pulse) > (
            RECENT if restarted else LONGEST_SILENCE
        ):
            pulse.down_since = _alive_at(pulse)
        setattr(pulse, side, now)
        if pulse.down_since and now - _alive_at(pulse) <= RECENT:
            Outage.objects.create(start=pulse.down_since, end=now)
            pulse.down_since = None
        pulse.save(update_fields=[side, "down_since"])


def is_up(now: datetime) -> bool:
    """Whether a deadline may expire: players can reach us, and all downtime is on record."""
    pulse = _pulse()
    if pulse is None or pulse.down_since:
        return False
    return now - pulse.web_at <= RECENT and now - pulse.sweep_at <= LONGEST_SILENCE


def is_down(now: datetime) -> bool:
    """Whether an outage is under way, or has yet to be put on record."""
    pulse = _pulse()
    return pulse is not None and (
        bool(pulse.down_since) or now - _alive_at(pulse) > LONGEST_SILENCE
    )


def last_reachable() -> datetime:
    """A deadline after this may have fallen in the first moments of an outage."""
    return Pulse.objects.values_list("web_at", flat=True).get()


def last_sweep() -> datetime | None:
    return Pulse.objects.values_list("sweep_at", flat=True).first()


def outages_after(time: datetime) -> list[Outage]:
    return list(Outage.objects.filter(end__gt=time))


def _pulse() -> Pulse | None:
    return Pulse.objects.first()


def _alive_at(pulse: Pulse) -> datetime:
    return min(pulse.web_at, pulse.sweep_at)
