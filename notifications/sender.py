"""Leases deliveries, checks them again, sends them outside any transaction and records the result.

A batch is the deliveries that go as one message. On most channels it is a single one.
"""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts import languages
from notifications import at_sending, batches, failures, mail_fallback, outages, send_policy, topics
from notifications.channels.base import Channel, Undelivered
from notifications.clock import ClockReading, with_reading
from notifications.models import Delivery, Kind, Notice, Status

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
SHORTEST_RETRY = timedelta(seconds=1)


class Hindrance(NamedTuple):
    status: Status
    until: datetime | None = None
    """None for a delivery that is never to be sent."""


def due(channel: Channel) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=channel.key, due_at__lte=timezone.now())


@with_reading
def lease(clock: ClockReading, channel: Channel) -> list[Delivery]:
    """Moves a batch's due times on, so that it comes back by itself if this worker dies."""
    while oldest := list(due(channel).select_related("notice").order_by("due_at", "pk")[:8]):
        for delivery in oldest:
            first, *rest = batches.around(channel, delivery)
            with clock.storing():
                # Workers that want the same batch meet at its first row, so one gets all of it.
                if not _take(channel, first, clock.now):
                    continue
                taken = [first.pk, *(one.pk for one in rest if _take(channel, one, clock.now))]
            whole = Delivery.objects.select_related("notice__person__nudge_preferences", "device")
            if batch := [one for one in whole.filter(pk__in=taken) if one.due_at]:
                return batch
    return []


def _take(channel: Channel, delivery: Delivery, now: datetime) -> bool:
    is_late = delivery.due_at is not None and delivery.due_at < now - failures.NO_WORKER
    as_read = Delivery.objects.filter(
        pk=delivery.pk, due_at=delivery.due_at, status=delivery.status
    )
    tries = max(delivery.failures, int(is_late))
    return bool(as_read.update(due_at=now + channel.lease, status=Status.QUEUED, failures=tries))


@with_reading
def deliver(clock: ClockReading, channel: Channel, batch: Sequence[Delivery]) -> None:
    now = clock.now
    to_check = outages.topics_to_check([one.notice for one in batch], now)
    to_check.update(one.notice.topic for one in batch if one.failures and one.notice.deadline)
    if to_check:
        if not outages.update_deadlines(to_check):
            with clock.storing():
                for delivery in batch:
                    _postpone(delivery, Status.QUEUED, now + FIRST_RETRY)
            return
        for delivery in batch:
            delivery.notice.refresh_from_db(fields=["deadline", "expires_at", "is_open"])
    with translation.override(_language_of(batch[0].notice)):
        _check_and_send(clock, channel, batch)


def _language_of(notice: Notice) -> str:
    if notice.kind == Kind.FAULT:  # It leads to the admin, which is not translated.
        return "en"
    reader = notice.person or topics.webhook_for(notice.topic)
    return languages.or_default(reader.language if reader else None)


def _check_and_send(clock: ClockReading, channel: Channel, batch: Sequence[Delivery]) -> None:
    now, ready = clock.now, []
    for delivery in batch:
        if (hindrance := _hindrance(channel, delivery, now)) is None:
            ready.append(delivery)
            continue
        with clock.storing():
            if hindrance.until:
                _postpone(delivery, hindrance.status, hindrance.until)
            else:
                _finish([delivery], hindrance.status)
    if ready:
        _send(channel, sorted(ready, key=batches.urgency))


def _hindrance(channel: Channel, delivery: Delivery, now: datetime) -> Hindrance | None:
    if objection := send_policy.objection(delivery.notice, channel, now):
        return Hindrance(objection)
    if mail_fallback.is_needless(delivery):
        return Hindrance(Status.SEEN)
    if (morning := send_policy.earliest(delivery.notice, now)) > now:
        return Hindrance(Status.HELD, morning)
    return None if at_sending.fill_in(delivery.notice) else Hindrance(Status.READ)


def _send(channel: Channel, batch: Sequence[Delivery]) -> None:
    try:
        status = channel.send_together(batch) if len(batch) > 1 else channel.send(batch[0])
    except Undelivered as failure:
        _record_failure(channel, batch, failure)
    except Exception as error:
        logger.exception("Delivery %s broke its channel", batch[0].pk)
        broken = Undelivered(Status.RETRYING, type(error).__name__)
        broken.may_be_the_words = True
        _record_failure(channel, batch, broken)
    else:
        _record_success(batch, status)


def _record_success(batch: Sequence[Delivery], status: Status) -> None:
    """Waits for a database that is restarting, since what is not recorded is sent again."""
    lease_ends = batch[0].due_at
    while True:
        try:
            _finish(batch, status)
            return failures.note_success(batch[0].channel)
        except OperationalError:
            if lease_ends is None or timezone.now() > lease_ends:
                raise
            connection.close()
            time.sleep(SHORTEST_RETRY.total_seconds())


@with_reading
def _record_failure(
    clock: ClockReading, channel: Channel, batch: Sequence[Delivery], failure: Undelivered
) -> None:
    now, rows = clock.now, _rows(batch)
    with clock.storing():
        if len(batch) > 1 and failure.may_be_the_words:
            # One game's words must not keep the others' nudges from their reader.
            rows.update(goes_alone=True)
        elif failure.status != Status.QUEUED:
            _count_failure(channel, batch, failure, now)
            return
        for delivery in batch:
            _postpone(delivery, Status.QUEUED, now + failure.wait)


def _count_failure(
    channel: Channel, batch: Sequence[Delivery], failure: Undelivered, now: datetime
) -> None:
    logger.warning("Delivery %s by %s failed: %s", batch[0].pk, channel.key, failure)
    _rows(batch).update(fault_is_theirs=failure.is_theirs)
    if failure.status == Status.RETRYING:
        soonest = min(_retry_delay(delivery, now) for delivery in batch)
        for delivery in batch:
            delivery.failures += 1
            _postpone(delivery, Status.RETRYING, now + max(soonest, failure.wait, SHORTEST_RETRY))
    else:
        _finish(batch, failure.status)
    if failure.status == Status.GONE:
        channel.switch_off(batch[0])
    elif not failure.is_theirs:
        failures.note_failure(channel.key, str(failure), now)
    for delivery in batch:
        mail_fallback.after_failure(delivery, now)


def _retry_delay(delivery: Delivery, now: datetime) -> timedelta:
    usual = min(FIRST_RETRY * 2 ** min(delivery.failures, 20), LONGEST_RETRY)
    return delivery.notice.delay(usual, now)


def _finish(batch: Sequence[Delivery], status: Status) -> None:
    _rows(batch).update(status=status, due_at=None, finished_at=timezone.now())


def _postpone(delivery: Delivery, status: Status, until: datetime) -> None:
    still_leased = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    still_leased.update(status=status, due_at=until, failures=delivery.failures)


def _rows(batch: Sequence[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[delivery.pk for delivery in batch])
