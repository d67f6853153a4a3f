"""Games that ended before results, or places, were noted get theirs, a batch at a time."""

from contextlib import suppress

import msgspec

from games.actions import results
from games.actions.locking import lock_table
from games.errors import NotFound
from games.models import Result, Seat
from games.table.state import Status

BATCH = 200


def note_some() -> None:
    unnoted = Seat.objects.filter(number=0, result__place=None).exclude(outcome="").order_by("-pk")
    for table_id in unnoted.values_list("table", flat=True)[:BATCH]:
        # A damaged snapshot is for `verify` to report.
        with suppress(NotFound, msgspec.MsgspecError), lock_table(table_id) as locked:
            if locked.table.status == Status.FINISHED:
                Result.objects.filter(seat__in=locked.seats).delete()
                results.note(locked.table, locked.seats, locked.engine)
