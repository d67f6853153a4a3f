"""Which channels are failing on our side, and which nudges have reached nobody because of us."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from notifications import presence, reachability, topics
from notifications.models import ChannelFault, Delivery, Notice, Status

NO_WORKER = timedelta(minutes=5)
"""A delivery that has been due for this long has failed, though it was never tried."""
FORGOTTEN_AFTER = timedelta(days=3)
"""A fault is over if nothing has failed for this long, which is more than any deadline."""


class Failure(NamedTuple):
    key: str
    posted_at: datetime
    since: datetime
    """When the fault began, which may be long before this nudge."""


def note_failure(channel: str, why: str, now: datetime) -> None:
    ChannelFault.objects.filter(channel=channel, last_at__lt=now - FORGOTTEN_AFTER).delete()
    latest = {"last_at": now, "why": why}
    ChannelFault.objects.update_or_create(latest, latest | {"since": now}, channel=channel)


def note_success(channel: str) -> None:
    ChannelFault.objects.filter(channel=channel).delete()


def failing_channels(now: datetime) -> QuerySet[ChannelFault]:
    return ChannelFault.objects.filter(last_at__gte=now - FORGOTTEN_AFTER)


def waiting_to_retry(channel: str, now: datetime) -> int:
    return Delivery.objects.filter(channel=channel, due_at__gt=now, status=Status.RETRYING).count()


def undelivered(keys: Collection[str], now: datetime) -> list[Failure]:
    """Those of the open notices that should have gone out by now, and have not by any channel.

    One whose reader has no channel, a dead or full address, or quiet hours is not among them.
    """
    notices = Notice.objects.filter(key__in=keys, is_open=True).prefetch_related("deliveries")
    found = []
    for notice in notices:
        deliveries = list(notice.deliveries.all())
        if any(delivery.status == Status.SENT for delivery in deliveries):
            continue
        channels = [delivery.channel for delivery in deliveries if _has_failed(delivery, now)]
        if channels or (not deliveries and _should_have_been_planned(notice, now)):
            began = (
                failing_channels(now).filter(channel__in=channels).values_list("since", flat=True)
            )
            since = min(notice.created_at, max(began, default=notice.created_at))
            found.append(Failure(notice.key, notice.created_at, since))
    return found


def _has_failed(delivery: Delivery, now: datetime) -> bool:
    if delivery.fault_is_theirs:
        return False
    match delivery.status:
        case Status.RETRYING | Status.REFUSED | Status.EXPIRED:
            return True
        case Status.QUEUED | Status.REPLACED if delivery.failures:
            return True
    return (
        delivery.due_at is not None
        and delivery.due_at < now - NO_WORKER / delivery.notice.clock_speed
    )


def _should_have_been_planned(notice: Notice, now: datetime) -> bool:
    person = notice.person
    if person is None or notice.plan_at is None or notice.plan_at > now or person.is_barred:
        return False
    if presence.is_looking(person.pk, notice.topic) or topics.is_muted(person, notice.topic):
        return False
    return not reachability.unreachable([person])
