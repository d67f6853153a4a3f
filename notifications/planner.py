"""Turns a notice that is due into deliveries: one for each device, mailbox or chat."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from notifications import mail_fallback, outages, presence, send_policy
from notifications.channels import registry
from notifications.clock import ClockReading, with_reading
from notifications.models import Delivery, Notice, Status

logger = logging.getLogger(__name__)

BATCH = 50
WAIT_WHILE_LOOKING = timedelta(minutes=2)
"""Someone who is looking at the table gets this long to act before they are nudged."""
RETRY_AFTER_ERROR = timedelta(minutes=1)
# The cause of these can be fixed, so planning the notice again replaces such a delivery.
FIXABLE_STATUSES = (
    *(Status.MUTED, Status.UNWANTED, Status.BARRED),
    *(Status.NO_ADDRESS, Status.GONE, Status.EXPIRED),
)
WAITING_STATUSES = (Status.HELD, Status.FOLLOWING)


class Plan(NamedTuple):
    notice: Notice
    next_at: datetime | None
    reminder: int = 0
    deliveries: Sequence[Delivery] = ()


@with_reading
def plan_due(clock: ClockReading) -> bool:
    """Plans a batch, and says whether more may be due."""
    now, plans = clock.now, []
    for notice in _batch(now):
        try:
            plans.append(_plan(notice, now))
        except Exception:
            logger.exception("Notice %s could not be planned", notice.pk)
            plans.append(Plan(notice, now + RETRY_AFTER_ERROR))
    if plans:
        with clock.storing():
            _save(_claim(plans), now)
    return len(plans) == BATCH


def _batch(now: datetime) -> list[Notice]:
    due = Notice.objects.filter(plan_at__lte=now).select_related("person__nudge_preferences")
    due = due.order_by("plan_at", "pk")
    batch = list(due[:BATCH])
    if not (to_check := outages.topics_to_check(batch, now)):
        return batch
    if outages.update_deadlines(to_check):
        return list(due.filter(pk__in=[notice.pk for notice in batch]))
    return list(due.exclude(outages.needs_check(now))[:BATCH])


def _plan(notice: Notice, now: datetime) -> Plan:
    wait_until = notice.created_at + notice.delay(WAIT_WHILE_LOOKING, notice.created_at)
    person = notice.person
    if person and now < wait_until and presence.is_looking(person.pk, notice.topic):
        return Plan(notice, wait_until)
    # After an outage, only the latest of the reminders that have fallen due is sent.
    reminder = notice.reminder_at(now)
    to_come = [datetime.fromtimestamp(it, UTC) for it in notice.reminders if it > now.timestamp()]
    if person and person.barred_until and now < person.barred_until < notice.expires_at:
        to_come.append(person.barred_until)
    return Plan(notice, min(to_come, default=None), reminder, _deliveries(notice, reminder, now))


def _claim(plans: list[Plan]) -> list[Plan]:
    """Keeps the plans whose notices no move or other worker has changed since they were read."""
    rows = Notice.objects.filter(pk__in=[plan.notice.pk for plan in plans])
    as_now = set(rows.select_for_update(skip_locked=True).values_list("pk", "plan_at"))
    taken = [plan for plan in plans if (plan.notice.pk, plan.notice.plan_at) in as_now]
    for plan in taken:
        plan.notice.plan_at = plan.next_at
    Notice.objects.bulk_update([plan.notice for plan in taken], ["plan_at"])
    return taken


def _save(plans: list[Plan], now: datetime) -> None:
    """Makes only the deliveries that are missing, so planning a notice again repeats nothing."""
    reminders = {plan.notice.pk: plan.reminder for plan in plans if plan.deliveries}
    made = {}
    for old in Delivery.objects.filter(notice__in=reminders):
        if old.reminder < reminders[old.notice_id]:
            Delivery.objects.filter(pk=old.pk, due_at__isnull=False).update(
                status=Status.REPLACED, due_at=None, finished_at=now
            )
        elif old.status in FIXABLE_STATUSES:
            old.delete()
        elif not old.is_superseded:
            made[_target(old)] = old
    wanted = [delivery for plan in plans for delivery in plan.deliveries]
    for new in wanted:
        if (kept := made.get(_target(new))) and kept.status in WAITING_STATUSES and new.due_at:
            _bring_forward(kept, new)
    Delivery.objects.bulk_create(new for new in wanted if _target(new) not in made)


def _bring_forward(old: Delivery, new: Delivery) -> None:
    """A wait that has grown needs no change here, because the sender checks again."""
    later = Delivery.objects.filter(pk=old.pk, status=old.status, due_at__gt=new.due_at)
    later.update(status=new.status, due_at=new.due_at)


def _target(delivery: Delivery) -> tuple[int, str, int | None]:
    return delivery.notice_id, delivery.channel, delivery.device_id


def _deliveries(notice: Notice, reminder: int, now: datetime) -> list[Delivery]:
    planned = []
    for channel in registry.channels().values():
        for delivery in channel.deliveries(notice):
            delivery.notice, delivery.reminder, delivery.channel = notice, reminder, channel.key
            if objection := send_policy.objection(notice, channel, now):
                delivery.status, delivery.finished_at = objection, now
            else:
                delivery.due_at = send_policy.earliest(notice, now)
                delivery.status = Status.HELD if delivery.due_at > now else Status.QUEUED
            planned.append(delivery)
    mail_fallback.delay_mail(notice, planned)
    return planned
