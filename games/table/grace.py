"""Overnight grace: time that does not pass while its owner sleeps."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct


class QuietHours(Struct, frozen=True):
    zone: str
    start: time
    end: time

    def nights(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each quiet stretch that ends after `since`, for ever, by the clock on the wall."""
        zone = ZoneInfo(self.zone)
        yesterday = since.astimezone(zone).date() - timedelta(days=1)
        for days in count():
            evening = yesterday + timedelta(days=days)
            morning = evening + timedelta(days=self.end < self.start)
            # In UTC, because arithmetic within one zone ignores a daylight-saving change.
            start = datetime.combine(evening, self.start, zone).astimezone(UTC)
            end = max(start, datetime.combine(morning, self.end, zone).astimezone(UTC))
            if end > since:
                yield max(start, since), end


def deadline_after(start: datetime, allowed: timedelta, quiet: QuietHours | None) -> datetime:
    """When a clock that starts at `start` has run for `allowed`."""
    deadline = start + allowed
    for dusk, dawn in quiet.nights(start) if quiet else ():
        if dusk >= deadline:
            break
        deadline += dawn - dusk
    return deadline


def running_time(start: datetime, end: datetime, quiet: QuietHours | None) -> timedelta:
    """How long a clock runs between two moments."""
    running = end - start
    for dusk, dawn in quiet.nights(start) if quiet else ():
        if dusk >= end:
            break
        running -= min(dawn, end) - dusk
    return running
