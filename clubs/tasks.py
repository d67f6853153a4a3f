"""The clubs' background work, with the beat that it needs."""

from celery import shared_task

from clubs.actions import sweeping, timers

# Seating a large round takes a while, and must not hold up a table's deadline.
QUEUES = {"chores": 1}
SCHEDULE = {
    "sweep-clubs": {
        "task": "clubs.tasks.sweep",
        "schedule": 1.0,
        "options": {"queue": "chores", "expires": 3},
    },
    "wake-clubs-after-outages": {
        "task": "clubs.tasks.wake_after_outages",
        "schedule": 60.0,
        "options": {"queue": "chores", "expires": 60},
    },
}


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def wake_after_outages() -> None:
    timers.wake_those_owed_time()
