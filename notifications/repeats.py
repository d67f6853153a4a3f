"""Sends an open notice again because someone asks, and says how far that has got.

A repeat is one more reminder of the same notice. So it takes the place of anything that is still
unsent, and a clock waits for it only if the nudge has never got out.
"""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from notifications import queues, reachability, send_policy
from notifications.models import Notice, Status, worded
from notifications.sentences import Words


class Repeat(NamedTuple):
    key: str
    asked_at: datetime
    """The same request counts once."""
    preface: Words


class Outcome(StrEnum):
    SENDING = "sending"
    SENT = "sent"
    HELD = "held"
    RETRYING = "retrying"
    ASLEEP = "asleep"
    """Quiet hours last until the deadline, or nearly."""
    UNREACHABLE = "unreachable"
    """It stands for every reason, since those are the reader's own business."""


class Progress(NamedTuple):
    outcome: Outcome
    goes_at: datetime | None = None


def request(repeat: Repeat) -> None:
    """A near deadline may break quiet hours, but another person's request never does."""
    now = timezone.now()
    for notice in _open(repeat.key).exclude(repeated_at=repeat.asked_at):
        if not send_policy.breaks_quiet(notice, now):
            Notice.objects.filter(pk=notice.pk, is_open=True).update(
                repeats=F("repeats") + 1,
                repeated_at=repeat.asked_at,
                **worded(preface=repeat.preface),
                plan_at=now,
            )
            transaction.on_commit(queues.wake_planner)


def progress(key: str, asked_at: datetime) -> Progress | None:
    """None if the notice that was asked for has since been withdrawn or replaced."""
    notice, now = _open(key).first(), timezone.now()
    if notice is None:
        return None
    if notice.repeated_at != asked_at:
        if notice.created_at > asked_at or not send_policy.breaks_quiet(notice, asked_at):
            return None
        can_reach = reachability.can_reach(notice, now)
        return Progress(Outcome.ASLEEP if can_reach else Outcome.UNREACHABLE)
    since = notice.deliveries.filter(reminder__gte=notice.reminder_at(asked_at))
    deliveries = list(since.exclude(status=Status.REPLACED))
    statuses = {delivery.status for delivery in deliveries}
    if Status.SENT in statuses:
        return Progress(Outcome.SENT)
    has_failed_for_good = deliveries and not any(delivery.due_at for delivery in deliveries)
    if has_failed_for_good or not reachability.can_reach(notice, now):
        return Progress(Outcome.UNREACHABLE)
    if (morning := send_policy.earliest(notice, now)) > now:
        return Progress(Outcome.HELD, morning)
    return Progress(Outcome.RETRYING if Status.RETRYING in statuses else Outcome.SENDING)


def _open(key: str) -> QuerySet[Notice]:
    return Notice.objects.filter(key=key, is_open=True).select_related("person__nudge_preferences")
