from datetime import UTC, datetime, timedelta

from django.utils import timezone

from notifications import outbox, planner, sender
from notifications.channels import registry
from notifications.models import Delivery, Kind

NOON = datetime(2030, 1, 8, 12, tzinfo=UTC)
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
DAY = 24 * HOUR


def turn(person, **changes):
    """It is this person's move at table t1, for a day. With None, its chat is told so."""
    fields = {
        "key": f"{changes.get('topic', 't1')}:{person.pk if person else 'chat'}",
        "person_id": person.pk if person else None,
        "topic": "t1",
        "topic_title": "Sunday Club",
        "kind": Kind.TURN,
        "title": "Your move",
        "line": "You’re on Turnip Street: buy for 100?",
        "path": "/tables/t1/",
        "deadline": timezone.now() + DAY,
        "waiting": True,
    }
    return outbox.Nudge(**fields | changes)


def news(person, **changes):
    fields = {"kind": Kind.RESULT, "title": "Game over", "deadline": None, "waiting": False}
    return turn(person, **fields | changes)


def work():
    """What the workers would do at this moment."""
    while planner.plan_due():
        pass
    for channel in registry.channels().values():
        while batch := sender.lease(channel):
            sender.deliver(channel, batch)


def send(*nudges):
    outbox.post(nudges)
    work()


def statuses(channel):
    deliveries = Delivery.objects.filter(channel=channel).exclude(notice__kind=Kind.TROUBLE)
    return list(deliveries.order_by("pk").values_list("status", flat=True))
