"""The one path that every change to a table takes: lock, catch up, act, save, tell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import DateTimeField, UUIDField
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import prepared
from accounts.errors import UserError
from accounts.models import Person
from accounts.prepared import Select, Slot
from games.actions import broadcast, lobby_clock, nudges, presence, rewards, uptime
from games.actions.cpus import talk, waking
from games.errors import Illegal, NotFound, as_user_error
from games.models import Event, Seat, Table
from games.models.seat import seat_of, seats_at
from games.rulesets.base import RuleViolation
from games.table import alarms, codec, extensions, hand_off
from games.table.engine import TableEngine
from games.table.state import Status
from games.table.view import view
from notifications import outbox

_COLUMNS = [field.attname for field in Table._meta.concrete_fields]
_ID = Slot(0, UUIDField())
_LOCK = Select(lambda: Table.objects.select_for_update(no_key=True).filter(pk=_ID))
_LOCK_IF_DUE = Select(
    lambda: Table.objects.select_for_update(no_key=True, skip_locked=True).filter(
        pk=_ID, wake_at__lte=Slot(1, DateTimeField())
    )
)


class LockedTable:
    """A table while its row is locked."""

    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self.now = timezone.now()
        self.keys: dict[int, str] = {}
        """The key of each new entry that has one, by its place among the new entries."""
        self.is_used = False
        self.events: list[dict[str, object]] = []
        self.post = nudges.Post()
        self.changed: list[str] = []
        """These three are what `conclude` leaves for `store`."""
        self._stored = dict(vars(table))
        self._engine: TableEngine | None = None
        self._before = nudges.TableBefore()
        if table.snapshot:
            self._before = nudges.TableBefore.of(self.load_engine())

    @property
    def engine(self) -> TableEngine:
        if self._engine is None:
            raise Illegal(_("The game has not started yet."))
        return self._engine

    @property
    def is_due(self) -> bool:
        wake_at = self.table.wake_at
        return wake_at is not None and (wake_at <= self.now or bool(self.table.failing_since))

    def load_engine(self) -> TableEngine:
        away = partial(_away, self.table.pk, self.seats)
        self._engine = self.table.load_engine(self.seats, self.now, away)
        return self._engine

    def name_of(self, seat: int) -> str:
        return self.seats[seat].name

    def seat_of(self, person: Person) -> Seat:
        if seat := seat_of(self.table, self.seats, person.pk):
            return seat
        if self.table.watchers.filter(person=person).exists():
            raise UserError(_("You are watching this table, so you cannot play at it."))
        raise NotFound

    def catch_up(self) -> bool:
        """Give back any downtime, and then do what has fallen due. Says if there was either."""
        table = self.table
        # In this order, an outage that ends in between is still seen by one of the two.
        may_expire = self.is_due and uptime.is_up(self.now)
        if table.wake_at:
            for outage in uptime.outages_after(table.credited_until):
                self._credit(outage.start, outage.end)
                table.credited_until = outage.end
        if table.failing_since:
            self._credit(table.failing_since, self.now)
            table.failing_since, table.failures = None, 0
        if may_expire and self._engine:
            alarms.run_due(self._engine)
            self._pass_device(self._engine)
        elif may_expire:
            lobby_clock.run_due(table, self.seats, self.now)
        return may_expire or table.credited_until != self._stored["credited_until"]

    def conclude(self) -> None:
        table, engine = self.table, self._engine
        orders_changed = self._save_orders()
        if engine is None:
            table.wake_at = lobby_clock.wake_at(table)
        elif engine.entries:
            self._append(engine)
        elif orders_changed:
            table.wake_at = alarms.wake_at(engine)
            self.post = nudges.prepare(table, self.seats, engine, view(engine, None), self._before)
        if table.wake_at and not self._stored["wake_at"]:
            table.credited_until = self.now  # Downtime took nothing while nothing was timed.
        values, stored = vars(table), self._stored
        changed = self.changed = [name for name in _COLUMNS if values[name] != stored[name]]
        # Orders can move the wake-up time alone, and no page may notice that.
        if changed and changed != ["wake_at"]:
            broadcast.table_changed(table.pk, table.version if "version" in changed else None)

    def _save_orders(self) -> bool:
        """One query if any has changed, and otherwise none."""
        changed = []
        for seat in self.seats:
            if seat.orders_state and (text := codec.encode(seat.orders_state)) != seat.orders:
                seat.orders = text
                changed.append(seat)
        if changed:
            Seat.objects.bulk_update(changed, ["orders"])
        return bool(changed)

    def _append(self, engine: TableEngine) -> None:
        table, public = self.table, view(engine, None)
        self.events = [
            {
                "table_id": table.pk,
                "number": table.version + index + 1,
                "at": entry.at,
                "seat": entry.seat,
                "how": entry.how,
                "facts": codec.encode(entry.facts),
                "key": self.keys.get(index, ""),
            }
            for index, entry in enumerate(engine.entries)
        ]
        table.version += len(engine.entries)
        table.snapshot = codec.encode((engine.state, engine.game))
        table.status = engine.status
        table.awaited = sum(1 << seat for seat in public.awaited)
        table.wake_at = alarms.wake_at(engine)
        table.changed_at = self.now
        if not (public.vote or public.pause):
            table.pause_note = ""
        if not table.is_local:
            self.post = nudges.prepare(table, self.seats, engine, public, self._before)
        self._pass_device(engine)
        waking.schedule(table, engine)
        talk.mark_occasions(table, self.seats, engine, self._before.still_in)
        if engine.over and self._stored["status"] != Status.FINISHED:
            rewards.settle(table, self.seats, engine)

    def _pass_device(self, engine: TableEngine) -> None:
        if device := self.table.device:
            self.table.device_state = codec.encode(hand_off.follow(engine, device))

    def _credit(self, start: datetime, end: datetime) -> None:
        if self._engine:
            extensions.credit_outage(self._engine, start, end)
        elif self.table.status == Status.LOBBY:
            lobby_clock.credit_outage(self.table, start, end)


def _away(table_id: UUID, seats: Sequence[Seat]) -> set[int]:
    return {seat.number for seat in seats} - presence.connected(table_id, seats)


seated: ContextVar[LockedTable | None] = ContextVar("seated", default=None)
"""Set while a batch runs an action. It has locked that table, and will store it."""


@contextmanager
def lock_table(table_id: UUID, *, if_due: bool = False) -> Iterator[LockedTable]:
    """Act on a table. A refusal undoes all that the action has done so far.

    Catching up still happens: a move that comes too late finds its turn played.
    With `if_due`, a table that is not due, or that someone else has locked, is NotFound.
    """
    if locked := seated.get():
        if locked.table.pk != table_id or locked.is_used:
            raise RuntimeError("An action in a batch locks its own table, once.")
        locked.is_used = True
        yield locked
        locked.conclude()
        return
    was_behind = False
    try:
        with transaction.atomic():
            locked = _sit(table_id, if_due)
            was_behind = locked.catch_up()
            try:
                yield locked
            except RuleViolation as reason:
                raise as_user_error(reason, locked.name_of) from reason
            locked.conclude()
            store([locked])
    except UserError:
        if was_behind:
            with lock_table(table_id):
                pass
        raise


def store(locked_tables: Sequence[LockedTable]) -> None:
    changed = sorted({name for locked in locked_tables for name in locked.changed})
    prepared.write(
        prepared.creating(Event, [event for locked in locked_tables for event in locked.events]),
        *outbox.posting(
            [nudge for locked in locked_tables for nudge in locked.post.nudges],
            withdrawing=[key for locked in locked_tables for key in locked.post.withdrawn],
        ),
        prepared.saving([locked.table for locked in locked_tables if locked.changed], changed),
    )


def _sit(table_id: UUID, if_due: bool) -> LockedTable:
    for table in _LOCK_IF_DUE(table_id, timezone.now()) if if_due else _LOCK(table_id):
        return LockedTable(table, seats_at(table))
    raise NotFound
