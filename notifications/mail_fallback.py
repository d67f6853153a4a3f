"""Mail follows a push by 30 minutes, unless the push fails or its reader acts on it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from notifications.channels.mail import Mail
from notifications.channels.push import Push
from notifications.models import CHOSEN_KINDS, Delivery, Notice, Status

DELAY = timedelta(minutes=30)


def delay_mail(notice: Notice, planned: list[Delivery]) -> None:
    pushed = any(each.channel == Push.key and each.due_at for each in planned)
    for each in planned:
        if each.channel == Mail.key and each.due_at and pushed and notice.kind in CHOSEN_KINDS:
            each.status = Status.FOLLOWING
            each.due_at += notice.delay(DELAY, each.due_at)


def is_needless(delivery: Delivery) -> bool:
    """Whether this is mail to someone who opened the table after the push was sent."""
    visited_at = delivery.notice.visited_at
    if delivery.channel != Mail.key or visited_at is None:
        return False
    pushes = _siblings(delivery, Push.key)
    return pushes.filter(status=Status.SENT, finished_at__lte=visited_at).exists()


def after_failure(failed: Delivery, now: datetime) -> None:
    """Mail need not wait for a push that has reached no device."""
    not_failed = _siblings(failed, Push.key).filter(status__in=(Status.SENT, Status.QUEUED))
    if failed.channel == Push.key and not not_failed.exists():
        waiting = _siblings(failed, Mail.key).filter(status=Status.FOLLOWING)
        waiting.update(status=Status.QUEUED, due_at=now)


def _siblings(delivery: Delivery, channel: str) -> QuerySet[Delivery]:
    return delivery.notice.deliveries.filter(reminder=delivery.reminder, channel=channel)
