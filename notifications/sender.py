"""Leases a delivery, checks it again, sends it outside any transaction and records the result."""

import logging
import time
from datetime import datetime, timedelta

from django.db import OperationalError, connection
from django.db.models import Case, F, IntegerField, Q, QuerySet, When
from django.utils import timezone

from notifications import failures, mail_fallback, outages, send_policy
from notifications.channels.base import Channel, Undelivered
from notifications.clock import ClockReading, with_reading
from notifications.models import Delivery, Status

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
SHORTEST_RETRY = timedelta(seconds=1)


def due(channel: Channel) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=channel.key, due_at__lte=timezone.now())


@with_reading
def lease(clock: ClockReading, channel: Channel) -> Delivery | None:
    """Moves a delivery's due time on, so that it comes back by itself if this worker dies."""
    is_late = Q(due_at__lt=clock.now - failures.NO_WORKER, failures=0)
    tries = Case(When(is_late, then=1), default=F("failures"), output_field=IntegerField())
    leased = {"due_at": clock.now + channel.lease, "status": Status.QUEUED, "failures": tries}
    while oldest := list(due(channel).order_by("due_at", "pk").values_list("pk", flat=True)[:8]):
        for pk in oldest:
            with clock.storing():
                is_taken = due(channel).filter(pk=pk).update(**leased)
            if is_taken:
                whole = Delivery.objects.select_related(
                    "notice__person__nudge_preferences", "device"
                )
                return whole.filter(pk=pk, due_at__isnull=False).first()
    return None


@with_reading
def deliver(clock: ClockReading, channel: Channel, delivery: Delivery) -> None:
    now = clock.now
    to_check = outages.topics_to_check([delivery.notice], now)
    if delivery.failures and delivery.notice.deadline:
        to_check.add(delivery.notice.topic)
    if to_check:
        if not outages.update_deadlines(to_check):
            with clock.storing():
                _postpone(delivery, Status.QUEUED, now + FIRST_RETRY)
            return
        delivery.notice.refresh_from_db(fields=["deadline", "expires_at", "is_open"])
    if objection := send_policy.objection(delivery.notice, channel, now):
        with clock.storing():
            _finish(delivery, objection)
    elif mail_fallback.is_needless(delivery):
        _finish(delivery, Status.SEEN)
    elif (morning := send_policy.earliest(delivery.notice, now)) > now:
        with clock.storing():
            _postpone(delivery, Status.HELD, morning)
    else:
        _send(channel, delivery)


def _send(channel: Channel, delivery: Delivery) -> None:
    try:
        status = channel.send(delivery)
    except Undelivered as failure:
        _record_failure(channel, delivery, failure)
    except Exception as error:
        logger.exception("Delivery %s broke its channel", delivery.pk)
        _record_failure(channel, delivery, Undelivered(Status.RETRYING, type(error).__name__))
    else:
        _record_success(delivery, status)


def _record_success(delivery: Delivery, status: Status) -> None:
    """Waits for a database that is restarting, since what is not recorded is sent again."""
    while True:
        try:
            _finish(delivery, status)
            return failures.note_success(delivery.channel)
        except OperationalError:
            if delivery.due_at is None or timezone.now() > delivery.due_at:
                raise
            connection.close()
            time.sleep(SHORTEST_RETRY.total_seconds())


@with_reading
def _record_failure(
    clock: ClockReading, channel: Channel, delivery: Delivery, failure: Undelivered
) -> None:
    now = clock.now
    with clock.storing():
        if failure.status == Status.QUEUED:
            _postpone(delivery, Status.QUEUED, now + failure.wait)
            return
        logger.warning("Delivery %s by %s failed: %s", delivery.pk, delivery.channel, failure)
        Delivery.objects.filter(pk=delivery.pk).update(fault_is_theirs=failure.is_theirs)
        if failure.status == Status.RETRYING:
            usual = min(FIRST_RETRY * 2 ** min(delivery.failures, 20), LONGEST_RETRY)
            wait = max(delivery.notice.delay(usual, now), failure.wait, SHORTEST_RETRY)
            delivery.failures += 1
            _postpone(delivery, Status.RETRYING, now + wait)
        else:
            _finish(delivery, failure.status)
        if failure.status == Status.GONE:
            channel.switch_off(delivery)
        elif not failure.is_theirs:
            failures.note_failure(channel.key, str(failure), now)
        mail_fallback.after_failure(delivery, now)


def _finish(delivery: Delivery, status: Status) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(
        status=status, due_at=None, finished_at=timezone.now()
    )


def _postpone(delivery: Delivery, status: Status, until: datetime) -> None:
    still_leased = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    still_leased.update(status=status, due_at=until, failures=delivery.failures)
