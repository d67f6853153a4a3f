"""Waking the workers. A message only says "look now": the work itself is in the database."""

import logging
import threading

from celery import current_app
from django.core.cache import cache

logger = logging.getLogger(__name__)

PLANNER = "nudges"
WAKE_SECONDS = 5
"""How long a message is trusted to be waiting, since a broker may lose it."""
MESSAGE_SECONDS = 60
"""Older messages are dropped unread, which bounds a queue that is stuck."""
GATHER_SECONDS = 0.25
"""Moves that come this close together share one waking."""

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
                expires=MESSAGE_SECONDS,
                ignore_result=True,
            )
    except Exception as error:
        logger.warning("The %s queue waits for the next beat: %s", queue, type(error).__name__)


def note_awake(queue: str) -> None:
    cache.delete(f"woken:{queue}")


def wake_planner() -> None:
    """Returns at once, even when the broker hangs, since a move's answer waits on it."""

    def run() -> None:
        try:
            wake(PLANNER)
        finally:
            _waking_planner.release()

    if _waking_planner.acquire(blocking=False):
        timer = threading.Timer(GATHER_SECONDS, run)
        timer.name, timer.daemon = "wake-planner", True
        timer.start()
