"""Gets a CPU's move onto its queue. A message only says "look now": the work is in the database."""

import logging
import threading
from datetime import timedelta
from functools import partial
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.utils import timezone

from games.models import Table
from games.table import cpus
from games.table.engine import How, TableEngine

logger = logging.getLogger(__name__)

QUEUE = "cpus"
LATE = timedelta(seconds=1)
BATCH = 100
MESSAGE_SECONDS = 5
_THOUGHT = (How.CPU, How.STAND_IN)


def schedule(table: Table, engine: TableEngine) -> None:
    """Under the table's lock. What people do meanwhile never puts a CPU's move off."""
    due = cpus.wake_at(engine, fast=table.cpus_are_fast)
    if due and table.cpu_at and all(entry.how not in _THOUGHT for entry in engine.entries):
        due = min(due, table.cpu_at)
    table.cpu_at = due
    if due:
        transaction.on_commit(partial(_set_timer, table), robust=True)


def wake_late() -> None:
    """Makes up for timers and messages that a restart or the broker has lost."""
    late = Table.objects.filter(cpu_at__lte=timezone.now() - LATE).order_by("cpu_at")
    for table_id in late.values_list("pk", flat=True)[:BATCH]:
        _send(table_id)


def _set_timer(table: Table) -> None:
    """The beat is too coarse for a CPU's pace, and no move should wait on the broker."""
    assert table.cpu_at is not None
    timer = threading.Timer((table.cpu_at - timezone.now()).total_seconds(), _send, [table.pk])
    timer.name, timer.daemon = "wake-cpu", True
    timer.start()


def _send(table_id: UUID) -> None:
    try:
        current_app.send_task(
            "games.tasks.move_cpu",
            [str(table_id)],
            queue=QUEUE,
            expires=MESSAGE_SECONDS,
            ignore_result=True,
        )
    except Exception as error:
        logger.warning("A CPU waits for the next beat: %s", type(error).__name__)
