"""The deadlines of seasons and games. None passes in an outage, or loses time to it."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from clubs.models import ClubGame, Season, Timed
from games.actions import uptime
from games.models.uptime import Cause
from games.table.grace import deadline_after, weekends_in


def start(row: Timed, length: timedelta, weekend_zone: str = "") -> None:
    row.timed_from, row.last_outage = timezone.now(), uptime.latest_outage()
    row.wake_at = row.deadline = _after(row.timed_from, length, weekend_zone)


def start_for_round(season: Season) -> None:
    start(season, timedelta(days=season.days_between), season.room.weekend_zone)


def end_of_a_round_from_now(season: Season) -> datetime:
    return _after(timezone.now(), timedelta(days=season.days_between), season.room.weekend_zone)


def start_for_table(game: ClubGame, season: Season) -> None:
    """A table has its own round and the next."""
    start(game, timedelta(days=2 * season.days_between), season.room.weekend_zone)


def stop(row: Timed) -> None:
    row.wake_at = row.deadline = None


def catch_up(row: Timed) -> bool:
    """Gives back any downtime, sets the next wake-up, and says whether the deadline has passed."""
    row.wake_at = row.deadline
    if row.deadline is None:
        return False
    now = timezone.now()
    # Outages are read after this check, so one that ends in between is seen by either.
    may_expire = row.deadline <= now and uptime.may_expire(row.deadline, now)
    for outage in uptime.outages_after(row.last_outage):
        if outage.cause == Cause.CLOCK_STEP:
            row.timed_from += outage.end - outage.start
            row.deadline += outage.end - outage.start
        elif (since := max(outage.start, row.timed_from)) < min(outage.end, row.deadline):
            row.deadline += outage.end - since
        row.wake_at, row.last_outage = row.deadline, outage.pk
    return may_expire and row.deadline <= now


def wake_those_owed_time() -> None:
    """So that their pages show the new deadline, long before the old one comes."""
    now, latest = timezone.now(), uptime.latest_outage()
    for model in Season, ClubGame:
        owed = model.objects.filter(wake_at__gt=now, last_outage__lt=latest)
        ids: list[Any] = list(owed.values_list("pk", flat=True))
        for pk in ids:  # One at a time, so as not to deadlock with a transaction that has several.
            owed.filter(pk=pk).update(wake_at=now)


def _after(now: datetime, length: timedelta, weekend_zone: str) -> datetime:
    """A sped-up clock knows no weekends, as at a table."""
    weekends = weekends_in(weekend_zone) if settings.CLOCK_SPEED == 1 else None
    return deadline_after(now, length / settings.CLOCK_SPEED, weekends)
