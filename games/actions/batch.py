"""Actions on several tables in one transaction, whose statements they share.

A batch is only ever an attempt. Whatever it leaves undone is for the caller to do alone, with
`lock_table`, which waits for its lock, catches up, and has the last word on refusing.
"""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, OuterRef, Q

from accounts.errors import UserError
from accounts.prepared import Among, Select
from games.actions.locking import LockedTable, seated, store
from games.models import Outage, Table
from games.models.seat import seats_at_each
from games.rulesets.base import RuleViolation

logger = logging.getLogger(__name__)
T = TypeVar("T")
S = TypeVar("S")

LOCK_WAIT_MS = 50
"""For a row that a write needs, such as a nudge. The other tables must not wait for it too."""

_LOCK_THE_FREE = Select(
    lambda: Table.objects.select_for_update(no_key=True, skip_locked=True).filter(
        Q(wake_at=None) | ~Exists(Outage.objects.filter(end__gt=OuterRef("credited_until"))),
        Among("pk", 0),
        failing_since=None,
    )
)


class _NotCommitted(Exception):
    """A query that was made meanwhile has been told why."""


def attempt(actions: Mapping[UUID, Callable[[], T]], show: Callable[[UUID, T], S]) -> dict[UUID, S]:
    """What `show` makes of each committed result. It raises only if they may have been committed.

    `show` can be called before the commit is confirmed, so it must keep nothing unless it has read
    from the database: a query waits for the commit, and fails if that does.
    """
    commit = _Commit()
    results: dict[UUID, T] = {}
    shown = cache(lambda: {table_id: show(table_id, it) for table_id, it in results.items()})
    try:
        with transaction.atomic(durable=True):
            locked_tables = _sit(list(actions))
            results |= _act(locked_tables, actions)
            commit.store([one for one in locked_tables if one.table.pk in results], meanwhile=shown)
    except Exception as error:
        if commit.may_be_done():
            raise
        if not isinstance(error, RuleViolation | UserError | IntegrityError):
            logger.warning("A batch of moves will be played singly: %s", type(error).__name__)
        return {}
    return shown()


class _Commit:
    def __init__(self) -> None:
        self._is_asked_for = False
        self._answer: Any = None

    def store(self, locked_tables: list[LockedTable], meanwhile: Callable[[], object]) -> None:
        """PostgreSQL also commits `meanwhile`, which leaves Django's own commit nothing to do."""
        if connection.vendor != "postgresql":
            store(locked_tables)
            self._is_asked_for = True
            return
        database = connection.connection
        self._answer = database.cursor()
        with connection.wrap_database_errors, database.pipeline():
            database.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
            store(locked_tables)
            self._is_asked_for = True
            self._answer.execute("COMMIT", prepare=False)
            meanwhile()
        if self._answer.statusmessage != "COMMIT":
            raise _NotCommitted

    def may_be_done(self) -> bool:
        if self._is_asked_for and (answer := self._answer):
            return bool(answer.statusmessage == "COMMIT" or answer.connection.closed)
        return self._is_asked_for


def _sit(table_ids: list[UUID]) -> list[LockedTable]:
    """Leaves out a table that is locked, or that has something to catch up on."""
    tables = _LOCK_THE_FREE(table_ids)
    locked_tables = map(LockedTable, tables, seats_at_each(tables))
    return [locked for locked in locked_tables if not locked.is_due]


def _act(
    locked_tables: list[LockedTable], actions: Mapping[UUID, Callable[[], T]]
) -> dict[UUID, T]:
    """Leaves out a refusal, if it has made no query and so has nothing to undo."""
    results: dict[UUID, T] = {}
    queries: list[object] = []

    def note(execute: Callable[..., Any], *query: Any) -> Any:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(note):
        for locked in locked_tables:
            queries.clear()
            token = seated.set(locked)
            try:
                results[locked.table.pk] = actions[locked.table.pk]()
            except (RuleViolation, UserError):
                if queries:
                    raise
            finally:
                seated.reset(token)
    return results
