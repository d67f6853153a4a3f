"""Reasons not to send, or not yet. The planner checks them, and the sender checks again."""

from datetime import UTC, datetime, timedelta

from accounts.models import Person
from notifications import topics
from notifications.channels.base import Channel
from notifications.models import Kind, Notice, Preferences, Status

MORNING_MARGIN = timedelta(hours=1)
"""A deadline closer than this to the end of quiet hours could cost the turn."""


def objection(notice: Notice, channel: Channel, now: datetime) -> Status | None:
    if not notice.is_open:
        return Status.STALE
    if notice.expires_at <= now:
        return Status.EXPIRED
    person = notice.person
    if person is None:
        return None
    if person.is_barred:
        return Status.BARRED
    if not Preferences.of(person).wants(notice.kind, channel.key):
        return Status.UNWANTED
    if notice.topic and topics.is_muted(person, notice.topic):
        return Status.MUTED
    if notice.visited_at and not notice.waiting:
        return Status.SEEN
    return channel.objection(person)


def earliest(notice: Notice, now: datetime) -> datetime:
    """Returns now, or the end of its reader's quiet hours if the notice can wait that long."""
    morning = _morning(notice, now)
    return now if notice.deadline and notice.deadline < morning + MORNING_MARGIN else morning


def breaks_quiet(notice: Notice, now: datetime) -> bool:
    """Whether its deadline is so near that it would go out in its reader's quiet hours."""
    return earliest(notice, now) < _morning(notice, now)


def _morning(notice: Notice, now: datetime) -> datetime:
    if notice.person is None or notice.clock_speed != 1 or notice.kind == Kind.TEST:
        return now
    return _end_of_quiet(notice.person, now)


def _end_of_quiet(person: Person, now: datetime) -> datetime:
    start, end = person.quiet_from, person.quiet_until
    local = now.astimezone(person.zone)
    clock = local.time()
    if not (start <= clock < end if start <= end else not end <= clock < start):
        return now
    day = local.date() + timedelta(days=clock >= end)
    # The fold says which of two 1:30s is still to come on the night that clocks go back.
    return datetime.combine(day, end.replace(fold=local.fold), local.tzinfo).astimezone(UTC)
