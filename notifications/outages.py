"""A topic's deadlines move for our faults only on request, so we ask before a nudge states one."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, timedelta
from typing import TypeAlias

from django.db.models import Q

from notifications.models import Notice

DeadlineUpdater: TypeAlias = Callable[[Collection[str]], bool]
"""Postpones the notices of those topics that are owed time. Returns False if it cannot yet tell."""

TRUSTED_FOR = timedelta(seconds=10)
"""A notice younger than this cannot have been through an outage that matters."""

_updaters: set[DeadlineUpdater] = set()


def register(updater: DeadlineUpdater) -> None:
    _updaters.add(updater)


def needs_check(now: datetime) -> Q:
    """One that seems to have expired is checked too, since the clock may have been stepped."""
    return Q(deadline__isnull=False, created_at__lt=now - TRUSTED_FOR) | Q(expires_at__lte=now)


def topics_to_check(notices: Iterable[Notice], now: datetime) -> set[str]:
    return {
        one.topic
        for one in notices
        if (one.deadline and one.created_at < now - TRUSTED_FOR) or one.expires_at <= now
    }


def update_deadlines(topics: Collection[str]) -> bool:
    """Returns whether their stored deadlines are now right. Read the notices again afterwards."""
    return all(update(topics) for update in _updaters)
