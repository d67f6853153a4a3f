"""Actions on several tables in one transaction, whose statements they share.

A batch is only ever an attempt. Whatever it leaves undone is for the caller to do alone, with
`locked`, which waits for its lock, catches up, and has the last word on refusing.
"""

import logging
from collections.abc import Callable, Mapping
from typing import TypeVar
from uuid import UUID

import psycopg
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

_LOCK_THE_FREE = Select(
    lambda: Table.objects.select_for_update(no_key=True, skip_locked=True).filter(
        Q(wake_at=None) | ~Exists(Outage.objects.filter(end__gt=OuterRef("credited_until"))),
        Among("pk", 0),
        failing_since=None,
    )
)


def attempt(
    actions: Mapping[UUID, Callable[[], T]], meanwhile: Callable[[Mapping[UUID, T]], None]
) -> dict[UUID, T]:
    """The results of those that were committed. Only a commit whose fate is unknown raises.

    While PostgreSQL is busy storing them, `meanwhile` gets the results that it will have if all
    goes well. SQLite stores in this thread, and so leaves no time to spare.
    """
    is_committing = False
    try:
        with transaction.atomic():
            sittings = _sit(list(actions))
            results = {one.table.pk: _act(one, actions[one.table.pk]) for one in sittings}
            if connection.vendor == "postgresql":
                with connection.connection.pipeline():
                    store(sittings)
                    meanwhile(results)
            else:
                store(sittings)
            is_committing = True
    except (Refusal, Refused, IntegrityError, psycopg.IntegrityError):
        return {}
    except Exception as error:
        if is_committing:
            raise
        logger.warning("A batch of moves will be played singly: %s", type(error).__name__)
        return {}
    return results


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
