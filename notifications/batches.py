"""Which of a person's deliveries go out as one message, and in what order."""

from datetime import datetime

from django.utils import timezone

from notifications.channels.base import Channel
from notifications.models import CHOSEN_KINDS, Delivery, Status


def around(channel: Channel, due: Delivery) -> list[Delivery]:
    """The next message for the reader of a delivery that is due, the most urgent part first.

    If they have more than a message holds, that delivery may be left for the one after.
    """
    if channel.most_together == 1 or not _may_share(due):
        return [due]
    # Asking for what is due would let the database read the whole backlog, not this person's.
    unfinished = Delivery.objects.filter(
        notice__person=due.notice.person_id,
        notice__is_open=True,
        channel=channel.key,
        finished_at=None,
    )
    now = timezone.now()
    found = [
        one
        for one in unfinished.select_related("notice")
        if _may_share(one) and _is_ready(one, now)
    ]
    return sorted(found, key=urgency)[: channel.most_together] or [due]


def urgency(delivery: Delivery) -> tuple[bool, datetime | None, bool, int]:
    """The nearest deadline, then whatever else awaits the reader, then news."""
    notice = delivery.notice
    return notice.deadline is None, notice.deadline, not notice.waiting, delivery.pk


def _may_share(delivery: Delivery) -> bool:
    """A test, or a moderator's word, is a message of its own."""
    notice = delivery.notice
    is_personal = notice.person_id is not None and notice.kind in CHOSEN_KINDS
    return is_personal and notice.is_open and not delivery.goes_alone


def _is_ready(delivery: Delivery, now: datetime) -> bool:
    """What has failed before comes along early, so that an outage too ends in one message."""
    return delivery.due_at is not None and (
        delivery.due_at <= now or delivery.status == Status.RETRYING
    )
