"""The Celery tasks that plan, send and prune nudges, with their queues and schedule."""

import time

from celery import shared_task

from notifications import history, planner, queues, sender
from notifications.channels import registry
from notifications.channels.base import Channel

QUEUES = {queues.PLANNER: 1, **{key: each.threads for key, each in registry.channels().items()}}
"""Threads for each queue. They are not shared, so a channel that hangs holds up no other."""

SCHEDULE = {
    "plan-nudges": {
        "task": "notifications.tasks.plan",
        "schedule": 1.0,
        "options": {"queue": queues.PLANNER, "expires": 5},
    },
    "prune-nudges": {
        "task": "notifications.tasks.prune",
        "schedule": 60.0,
        "options": {"queue": queues.PLANNER, "expires": 60},
    },
}

SEND_TASK_SECONDS = 2
"""A sender hands over to a fresh task this often, so that a worker can always stop soon."""


@shared_task
def plan() -> None:
    queues.note_awake(queues.PLANNER)
    if planner.plan_due():
        queues.wake(queues.PLANNER)
    for channel in registry.channels().values():
        _wake_if_due(channel)


@shared_task
def send(channel_name: str) -> None:
    channel = registry.channels()[channel_name]
    queues.note_awake(channel.key)
    stop_at = time.monotonic() + SEND_TASK_SECONDS
    while time.monotonic() < stop_at and (batch := sender.lease(channel)):
        # Another thread takes the next one, in case this one is slow.
        _wake_if_due(channel)
        sender.deliver(channel, batch)


@shared_task
def prune() -> None:
    history.prune()


def _wake_if_due(channel: Channel) -> None:
    if sender.due(channel).exists():
        queues.wake(channel.key)
