"""The games' background work, with the queues and the beat that it needs."""

from uuid import UUID

from celery import shared_task

from games.actions import deadlines, faults, leftovers, old_results, receipts
from games.actions.cpus import moving, pool, waking

QUEUES = {"deadlines": 2, "chores": 1, waking.QUEUE: pool.SIZE}
# A sweep that waited in the queue has nothing to add to the next one.
SWEEP = {"queue": "deadlines", "expires": 3}
SCHEDULE = {
    "sweep": {
        "task": "games.tasks.sweep",
        "schedule": 0.5,
        "options": SWEEP,
    },
    "wake-cpus": {
        "task": "games.tasks.wake_cpus",
        "schedule": 1.0,
        "options": {"queue": waking.QUEUE, "expires": 3},
    },
    "tell-of-faults": {
        "task": "games.tasks.tell_of_faults",
        "schedule": 10.0,
        "options": {"queue": "chores", "expires": 10},
    },
    "tidy": {
        "task": "games.tasks.tidy",
        "schedule": 3600,
        "options": {"queue": "chores", "expires": 3600},
    },
}


@shared_task
def sweep() -> None:
    if deadlines.sweep():
        # Beat goes on adding sweeps, so a flood soon has every worker's threads on it.
        sweep.apply_async(**SWEEP)


@shared_task
def move_cpu(table_id: str) -> None:
    moving.move(UUID(table_id))


@shared_task
def wake_cpus() -> None:
    waking.wake_late()


@shared_task
def tell_of_faults() -> None:
    faults.tell_moderators()


@shared_task
def tidy() -> None:
    receipts.prune()
    leftovers.remove()
    old_results.note_some()
