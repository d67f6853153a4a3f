"""Turns a notice that is due into deliveries: one for each device, mailbox or chat."""

import logging
from bisect import bisect_right
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Person
from notifications import calm, presence, reach, topics
from notifications.models import CHOSEN_KINDS, Channel, Delivery, Device, Kind, Notice, Status

logger = logging.getLogger(__name__)

BATCH = 50
TIME_TO_ACT = timedelta(minutes=2)
"""How long someone who is looking at the table is left alone."""
MAIL_FOLLOWS = timedelta(minutes=30)
AFTER_AN_ERROR = timedelta(minutes=1)
# What a player can put right, after which the same notice gets another chance.
MENDABLE = (Status.MUTED, Status.UNWANTED, Status.NO_ADDRESS, Status.GONE)


def plan_due() -> bool:
    """Plans a batch, and says whether more may be due."""
    now = timezone.now()
    due = Notice.objects.filter(plan_at__lte=now).select_related("person__nudge_preferences")
    notices = list(due.order_by("plan_at")[:BATCH])
    for notice in notices:
        try:
            _plan(notice, now)
        except Exception:
            logger.exception("Notice %s could not be planned", notice.pk)
            _take(notice, next_at=now + AFTER_AN_ERROR)
    return len(notices) == BATCH


def _plan(notice: Notice, now: datetime) -> None:
    left_alone_until = notice.created_at + notice.delay(TIME_TO_ACT, notice.created_at)
    person = notice.person
    if person and now < left_alone_until and presence.is_looking(person.pk, notice.topic):
        _take(notice, next_at=left_alone_until)
        return

    # After an outage, only the latest of the reminders that have fallen due is sent.
    reminder = bisect_right(notice.reminders, now.timestamp())
    to_come = [datetime.fromtimestamp(time, UTC) for time in notice.reminders[reminder:]]
    wanted = _for_person(notice, person, now) if person else _for_chat(notice, now)
    with transaction.atomic():
        if _take(notice, next_at=min(to_come, default=None)):
            _save(notice, reminder, wanted, now)


def _take(notice: Notice, next_at: datetime | None) -> bool:
    """False if it was withdrawn, or taken by another worker, since it was read."""
    return bool(Notice.objects.filter(pk=notice.pk, plan_at=notice.plan_at).update(plan_at=next_at))


def _save(notice: Notice, reminder: int, wanted: list[Delivery], now: datetime) -> None:
    done = set()
    for old in notice.deliveries.all():
        if old.reminder < reminder and old.due_at:
            notice.deliveries.filter(pk=old.pk, due_at__isnull=False).update(
                status=Status.REPLACED, due_at=None, finished_at=now
            )
        elif old.reminder == reminder and old.status in MENDABLE:
            old.delete()
        elif old.reminder == reminder:
            done.add((old.channel, old.device_id))
    for delivery in wanted:
        delivery.notice, delivery.reminder = notice, reminder
    Delivery.objects.bulk_create(new for new in wanted if (new.channel, new.device_id) not in done)


def _for_chat(notice: Notice, now: datetime) -> list[Delivery]:
    webhook = topics.webhook_for(notice.topic)
    return [_delivery(notice, Channel.CHAT, now)] if webhook and not webhook.is_broken else []


def _for_person(notice: Notice, person: Person, now: datetime) -> list[Delivery]:
    devices = (
        [] if notice.kind == Kind.MODERATION else reach.working_devices().filter(person=person)
    )
    pushes = [_delivery(notice, Channel.PUSH, now, device) for device in devices]
    mail = _delivery(notice, Channel.MAIL, now)
    if mail.due_at and notice.kind in CHOSEN_KINDS and any(push.due_at for push in pushes):
        mail.status = Status.FOLLOWING
        mail.due_at += notice.delay(MAIL_FOLLOWS, mail.due_at)
    return [*pushes, mail]


def _delivery(
    notice: Notice, channel: Channel, now: datetime, device: Device | None = None
) -> Delivery:
    delivery = Delivery(channel=channel, device=device, device_label=device.label if device else "")
    if objection := calm.objection(notice, channel, now):
        delivery.status, delivery.finished_at = objection, now
    else:
        delivery.due_at = calm.earliest(notice, now)
        delivery.status = Status.HELD if delivery.due_at > now else Status.QUEUED
    return delivery
