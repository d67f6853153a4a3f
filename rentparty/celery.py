"""The Celery app. Each app's `tasks` module names its own queues and beat entries."""

import os
from importlib import import_module
from typing import Any

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")

TASK_MODULES = ["clubs.tasks", "games.tasks", "notifications.tasks"]

app = Celery("rentparty", include=TASK_MODULES)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


def queues() -> dict[str, int]:
    """Each queue, and how many threads serve it."""
    return _gather("QUEUES")


def schedule() -> dict[str, Any]:
    return _gather("SCHEDULE")


def _gather(name: str) -> dict[str, Any]:
    modules = map(import_module, TASK_MODULES)
    return {key: value for module in modules for key, value in getattr(module, name).items()}
