"""Actions on several tables in one transaction, whose statements they share.

A batch is only ever an attempt. Whatever it leaves undone is for the caller to do alone, with
`locked`, which waits for its lock, catches up, and has the last word on refusing.
"""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef, Q

from accounts.errors import Refused
from accounts.prepared import Among, Select
from games.actions.sitting import Sitting, seated, store
from games.models import Outage, Table
from games.models.seat import seats_at_each
from games.rulesets.base import Refusal

logger = logging.getLogger(__name__)
T = TypeVar("T")
S = TypeVar("S")

_LOCK_THE_FREE = Select(
    lambda: Table.objects.select_for_update(no_key=True, skip_locked=True).filter(
        Q(wake_at=None) | ~Exists(Outage.objects.filter(end__gt=OuterRef("credited_until"))),
        Among("pk", 0),
        failing_since=None,
    )
)


def attempt(actions: Mapping[UUID, Callable[[], T]], show: Callable[[UUID, T], S]) -> dict[UUID, S]:
    """What `show` makes of each committed result. It raises only if they may have been committed.

    `show` can be called before the commit is confirmed, so it must change nothing. A query that it
    makes waits for the commit.
    """
    commit = _CommitAhead() if connection.vendor == "postgresql" else _Commit()
    try:
        with transaction.atomic(durable=True):
            sittings = _sit(list(actions))
            results = {one.table.pk: _act(one, actions[one.table.pk]) for one in sittings}
            shown = cache(lambda: {key: show(key, result) for key, result in results.items()})
            commit.store(sittings, meanwhile=shown)
    except Exception as error:
        if commit.may_be_done():
            raise
        if not isinstance(error, Refusal | Refused | IntegrityError):
            logger.warning("A batch of moves will be played singly: %s", type(error).__name__)
        return {}
    return shown()


class _Commit:
    """SQLite works in this thread, so there is no wait to fill."""

    _is_asked_for = False

    def store(self, sittings: list[Sitting], meanwhile: Callable[[], object]) -> None:
        store(sittings)
        self._is_asked_for = True

    def may_be_done(self) -> bool:
        return self._is_asked_for


class _CommitAhead(_Commit):
    """PostgreSQL stores and commits `meanwhile`, which leaves Django's own commit nothing to do."""

    def store(self, sittings: list[Sitting], meanwhile: Callable[[], object]) -> None:
        self._answer = connection.connection.cursor()
        with connection.wrap_database_errors, connection.connection.pipeline():
            super().store(sittings, meanwhile)
            self._answer.execute("COMMIT", prepare=False)
            meanwhile()
        if self._answer.statusmessage != "COMMIT":
            raise IntegrityError("A query made meanwhile was told why.")

    def may_be_done(self) -> bool:
        return self._is_asked_for and (
            self._answer.statusmessage == "COMMIT" or self._answer.connection.closed
        )


def _sit(table_ids: list[UUID]) -> list[Sitting]:
    """Leaves out a table that is locked, or that has something to catch up on."""
    tables = _LOCK_THE_FREE(table_ids)
    sittings = map(Sitting, tables, seats_at_each(tables))
    return [sitting for sitting in sittings if not sitting.is_due]


def _act(sitting: Sitting, action: Callable[[], T]) -> T:
    token = seated.set(sitting)
    try:
        return action()
    finally:
        seated.reset(token)
