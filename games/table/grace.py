"""Time that does not pass: while a clock's owner sleeps, and at a table's weekends off."""

import heapq
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import TypeAlias
from zoneinfo import ZoneInfo

from msgspec import Struct

MIDNIGHT = time()
SATURDAY = 5

Stretch: TypeAlias = tuple[datetime, datetime]


class QuietHours(Struct, frozen=True, omit_defaults=True):
    """When a clock stands still, by the clock on the wall."""

    zone: str
    start: time
    end: time
    weekend_zone: str = ""
    """If there is one, the clock also stands still from Saturday to Monday there."""

    def stretches(self, since: datetime) -> Iterator[Stretch]:
        """Each that ends after `since`, for ever, less what an earlier one covers."""
        for start, end in heapq.merge(self._nights(since), self._weekends(since)):
            if end > since:
                yield max(start, since), end
                since = end

    def _nights(self, since: datetime) -> Iterator[Stretch]:
        zone = ZoneInfo(self.zone)
        yesterday = since.astimezone(zone).date() - timedelta(days=1)
        for days in count() if self.start != self.end else ():
            evening = yesterday + timedelta(days=days)
            morning = evening + timedelta(days=self.end < self.start)
            start = _in_utc(evening, self.start, zone)
            yield start, max(start, _in_utc(morning, self.end, zone))

    def _weekends(self, since: datetime) -> Iterator[Stretch]:
        if not self.weekend_zone:
            return
        zone = ZoneInfo(self.weekend_zone)
        today = since.astimezone(zone).date()
        for weeks in count():
            saturday = today + timedelta(weeks=weeks, days=SATURDAY - today.weekday())
            monday = saturday + timedelta(days=2)
            yield _in_utc(saturday, MIDNIGHT, zone), _in_utc(monday, MIDNIGHT, zone)


def weekends_in(zone: str) -> QuietHours | None:
    """For a clock that runs through the night."""
    return QuietHours(zone, MIDNIGHT, MIDNIGHT, zone) if zone else None


def _in_utc(day: date, at: time, zone: ZoneInfo) -> datetime:
    """Arithmetic within one zone would ignore a daylight-saving change."""
    return datetime.combine(day, at, zone).astimezone(UTC)


def deadline_after(start: datetime, allowed: timedelta, quiet: QuietHours | None) -> datetime:
    """When a clock that starts at `start` has run for `allowed`."""
    deadline = start + allowed
    for stops, resumes in quiet.stretches(start) if quiet else ():
        if stops >= deadline:
            break
        deadline += resumes - stops
    return deadline


def running_time(start: datetime, end: datetime, quiet: QuietHours | None) -> timedelta:
    """How long a clock runs between two moments."""
    running = end - start
    for stops, resumes in quiet.stretches(start) if quiet else ():
        if stops >= end:
            break
        running -= min(resumes, end) - stops
    return running
