"""The log is the truth: a snapshot is what its events add up to."""

from uuid import UUID

from django.db import transaction

from games.models import Table
from games.table import codec
from games.table.engine import apply_facts


class BrokenLog(Exception):
    pass


def replay(table: Table) -> str:
    """The snapshot that the events give, up to the table's version."""
    state, game = table.blank_state(table.seats.count())
    count = 0
    rows = table.events.filter(number__lte=table.version).values_list("number", "facts")
    for number, facts in rows.iterator():
        count += 1
        if number != count:
            break
        apply_facts(table.ruleset, state, game, codec.decode_facts(table.ruleset, facts))
    else:
        if count == table.version:
            return codec.encode((state, game))
        count += 1
    raise BrokenLog(f"event {count} is missing")


def matches_log(table: Table) -> bool:
    rebuilt = codec.decode_snapshot(table.ruleset, replay(table))
    return rebuilt == codec.decode_snapshot(table.ruleset, table.snapshot)


@transaction.atomic
def repair(table_id: UUID) -> None:
    table = Table.objects.select_for_update().get(pk=table_id)
    table.snapshot = replay(table)
    table.save(update_fields=["snapshot"])
