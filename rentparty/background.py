"""A real Celery worker and beat, as threads of this process.

In a child process they could reach neither the memory broker nor the in-process channel layer.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import Any

from celery.beat import Scheduler, Service
from celery.concurrency.thread import TaskPool
from celery.schedules import schedule as Interval
from celery.worker import WorkController

from rentparty.celery import app, queues, schedule


class PoolPerQueue(TaskPool):
    """Each queue has threads of its own, so that a slow mail server delays no deadline."""

    def on_start(self) -> None:
        self.executors = {
            queue: ThreadPoolExecutor(threads, queue) for queue, threads in queues().items()
        }

    def on_apply(self, target: Any, args: Any = None, *more: Any, **options: Any) -> Any:
        _name, _id, request, *_ = args
        # Only the consumer's thread comes here, so the choice holds until the task is submitted.
        self.executor = self.executors[request["delivery_info"]["routing_key"]]
        unless_expired = partial(_unless_expired, target, request.get("expires"))
        return super().on_apply(unless_expired, args, *more, **options)


def _unless_expired(target: Callable[..., Any], expires: str | None, *args: Any) -> Any:
    """Celery looks only on receipt, which is at once here, so a stuck queue would grow for ever."""
    if expires and datetime.fromisoformat(expires) < datetime.now(UTC):
        failed, result, seconds = False, None, 0.0
        return failed, result, seconds
    return target(*args)


class NoSpinScheduler(Scheduler):
    def adjust(self, n: float | None, drift: float = 0) -> float | None:
        """Celery's own wakes 10 ms early and spins, which is half of an idle server's work."""
        return n


def start_worker(only_queues: list[str] | None) -> threading.Thread:
    worker = WorkController(
        app=app,
        queues=only_queues or list(queues()),
        pool_cls=PoolPerQueue,
        concurrency=sum(queues().values()),
        # With a limit, the messages of one stuck queue would use it up for all.
        prefetch_multiplier=0,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    return _start("worker", worker.start)


def steady_interval(seconds: float) -> Interval:
    """By the wall clock, beat would do nothing for an hour after that is stepped back an hour."""
    return Interval(seconds, nowfun=lambda: datetime.fromtimestamp(time.monotonic(), UTC), app=app)


def start_beat() -> threading.Thread:
    app.conf.beat_schedule = {
        name: entry | {"schedule": steady_interval(entry["schedule"])}
        for name, entry in schedule().items()
    }
    return _start("beat", Service(app, scheduler_cls=NoSpinScheduler, max_interval=1).start)


def _start(name: str, run: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
