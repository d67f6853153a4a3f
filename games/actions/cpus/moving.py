"""A CPU's or a stand-in's move: thought out with no lock held, then played like anyone's."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.core.cache import cache
from django.utils import timezone

from games.actions.cpus import pool, talk
from games.actions.cpus.asking import situation_of
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.errors import Stale
from games.models import Seat, Table
from games.models.sql import seats_at
from games.rulesets.base import Thought
from games.rulesets.orders import Cause
from games.table import cpus, orders, play
from games.table.engine import How, TableEngine

logger = logging.getLogger(__name__)

CLAIM_SECONDS = pool.PATIENCE_SECONDS + 2


class Overtaken(Stale):
    """The table changed during the thinking, and that change has woken the CPU afresh."""


def move(table_id: UUID) -> None:
    """Play one move, if one is due. The claim only saves work: the lock keeps a move single."""
    table = Table.objects.filter(pk=table_id, cpu_at__lte=timezone.now()).first()
    if not (table and cache.add(f"thinking:{table.pk.hex}:{table.version}", True, CLAIM_SECONDS)):
        return
    seats = seats_at(table)
    engine = table.load_engine(seats)
    if any(_answer(table, engine, seats[seat]) for seat in cpus.awaited(engine)):
        return
    # Only offers are left, which hold up nobody. The next change tries them again.
    Table.objects.filter(pk=table.pk, version=table.version).update(cpu_at=None)


def _answer(table: Table, engine: TableEngine, seat: Seat) -> bool:
    with suppress(Overtaken):
        try:
            if step := orders.for_stand_in(engine, seat.number):
                _play(table, seat, Thought(step.move, seat.memory), step.cause)
            else:
                _play(table, seat, pool.think(table.game, situation_of(engine, seat)))
        except Overtaken:
            raise
        except Exception:
            logger.exception("A CPU at table %s falls back on its safe move.", table.pk)
            if seat.number not in engine.asks:
                return False
            _play(
                table,
                seat,
                Thought(engine.ruleset.safe_move(engine.game, seat.number), seat.memory),
            )
    return True


def _play(table: Table, cpu: Seat, thought: Thought, cause: Cause | None = None) -> None:
    if thought.move is None:
        raise pool.NoThought("It was awaited, and had no move.")
    with _unchanged(table) as locked:
        engine, seat = locked.engine, locked.seats[cpu.number]
        if seat.is_cpu:
            ask = engine.asks.get(seat.number)
            decision = play.decision_id(ask) if ask else None
            play.move(engine, seat.number, thought.move, decision, How.CPU)
        else:
            play.move_for_stand_in(engine, seat.number, thought.move, cause)
        if thought.memory != seat.memory:
            seat.memory = thought.memory
            seat.save(update_fields=["memory"])
        if thought.remark and seat.is_cpu:
            talk.say(locked.table, seat, thought.remark, table.version + len(engine.entries))


@contextmanager
def _unchanged(table: Table) -> Iterator[LockedTable]:
    with lock_table(table.pk) as locked:
        if locked.table.version != table.version or locked.engine.entries:
            raise Overtaken("")
        yield locked
