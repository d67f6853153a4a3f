"""Waking the workers. A message only says "look now": the work itself is in the database."""

import logging
import threading
from contextlib import suppress

from celery import current_app
from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

PLANNER = "nudges"
WAKE_SECONDS = 5

_waking_planner = threading.Lock()


def wake(queue: str) -> None:
    """Leaves one message on a queue, unless one waits there already."""
    task, args = ("plan", []) if queue == PLANNER else ("send", [queue])
    try:
        if cache.add(f"woken:{queue}", True, WAKE_SECONDS):
            current_app.send_task(
                f"notifications.tasks.{task}",
                args,
                queue=queue,
                expires=WAKE_SECONDS * 12,
                ignore_result=True,
            )
    except Exception as error:
        logger.warning("The %s queue waits for the next beat: %s", queue, type(error).__name__)


def note_awake(queue: str) -> None:
    with suppress(RedisError):
        cache.delete(f"woken:{queue}")


def wake_planner() -> None:
    """Returns at once, even when the broker hangs, since a move's answer waits on it."""

    def run() -> None:
        try:
            wake(PLANNER)
        finally:
            _waking_planner.release()

    if _waking_planner.acquire(blocking=False):
        threading.Thread(target=run, name="wake-planner", daemon=True).start()
