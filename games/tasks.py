"""The games' background work, with the queues and the beat that it needs."""

from celery import shared_task
from django.core.management import call_command

from games.actions import deadlines, receipts

QUEUES = {"deadlines": 2, "chores": 1}
SCHEDULE = {
    # A sweep that waited in the queue has nothing to add to the next one.
    "sweep": {
        "task": "games.tasks.sweep",
        "schedule": 0.5,
        "options": {"queue": "deadlines", "expires": 3},
    },
    "tidy": {
        "task": "games.tasks.tidy",
        "schedule": 3600,
        "options": {"queue": "chores", "expires": 3600},
    },
}


@shared_task
def sweep() -> None:
    deadlines.sweep()


@shared_task
def tidy() -> None:
    receipts.prune()
    call_command("clearsessions")
