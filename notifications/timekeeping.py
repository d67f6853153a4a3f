"""Downtime moves deadlines, but a topic's are moved only when someone asks. This asks."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, timedelta
from typing import TypeAlias

from django.db.models import Q

from notifications.models import Notice

Timekeeper: TypeAlias = Callable[[Collection[str]], bool]
"""Postpones the notices of any of these topics that is owed time. False while it can't yet tell."""

FRESH = timedelta(seconds=10)
"""A notice as young as this has no outage behind it that is worth waiting for."""

_timekeepers: set[Timekeeper] = set()


def register(timekeeper: Timekeeper) -> None:
    _timekeepers.add(timekeeper)


def in_doubt(now: datetime) -> Q:
    return Q(deadline__isnull=False, created_at__lt=now - FRESH)


def topics_in_doubt(notices: Iterable[Notice], now: datetime) -> set[str]:
    return {one.topic for one in notices if one.deadline and one.created_at < now - FRESH}


def settle(topics: Collection[str]) -> bool:
    """Whether their notices, once read again, have true deadlines."""
    return all(timekeeper(topics) for timekeeper in _timekeepers)
