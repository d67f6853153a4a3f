"""The one path that every change to a table takes: lock, catch up, act, save, broadcast."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Person
from games.actions import broadcast, lobby_clock, nudges, presence, rewards, uptime
from games.actions.cpus import talk, waking
from games.errors import Illegal, NotFound, Repeated, as_user_error
from games.models import Event, Seat, Table, sql
from games.models.seat import seat_of
from games.rulesets.base import RuleViolation
from games.table import alarms, codec, extensions, hand_off
from games.table.engine import TableEngine
from games.table.state import Status
from games.table.view import view

_COLUMNS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def lock_table(table_id: UUID, *, if_due: bool = False) -> Iterator["LockedTable"]:
    """One transaction in which to change a table. An error undoes all that was done in it.

    The table is caught up even then, so a move that comes too late finds its turn played.
    With `if_due`, a table that is not due, or that someone else has locked, is NotFound.
    """
    was_behind = False
    try:
        with transaction.atomic():
            row = sql.lock_row(table_id, due_by=timezone.now() if if_due else None)
            if row is None:
                raise NotFound
            locked = LockedTable(row.table, sql.seats_at(row.table))
            was_behind = locked.catch_up(row.missed_an_outage)
            try:
                yield locked
            except RuleViolation as violation:
                raise as_user_error(violation, locked.name_of) from violation
            locked.save()
    except UserError:
        if was_behind:
            with lock_table(table_id):
                pass
        raise


class LockedTable:
    """A table while its row is locked. An action changes `table`, or plays on `engine`."""

    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self.now = timezone.now()
        self.keys: dict[int, str] = {}
        """The keys that make moves count once, by their index in `engine.entries`."""
        self._as_loaded = dict(vars(table))
        self._engine: TableEngine | None = None
        self._before = nudges.TableBefore()
        if table.snapshot:
            self._before = nudges.TableBefore.of(self.load_engine())

    @property
    def engine(self) -> TableEngine:
        if self._engine is None:
            raise Illegal(_("The game has not started yet."))
        return self._engine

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

    def catch_up(self, missed_an_outage: bool) -> bool:
        """Give back any downtime, and then do what has fallen due. Says if there was either."""
        table = self.table
        is_due = table.wake_at and (table.wake_at <= self.now or table.failing_since)
        # Outages are read after this check, so one that ends in between is seen by either.
        may_expire = bool(is_due) and uptime.is_up(self.now)
        if table.wake_at and (is_due or missed_an_outage):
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
        return may_expire or table.credited_until != self._as_loaded["credited_until"]

    def save(self) -> None:
        table, engine = self.table, self._engine
        orders_changed = self._save_orders()
        if engine is None:
            table.wake_at = lobby_clock.wake_at(table)
        elif engine.entries:
            self._append_events(engine)
            self._update_from(engine)
        elif orders_changed:
            table.wake_at = alarms.wake_at(engine)
            nudges.update_outbox(table, self.seats, engine, view(engine, None), self._before)
        if table.wake_at and not self._as_loaded["wake_at"]:
            table.credited_until = self.now  # Downtime took nothing while nothing was timed.
        self._save_row()

    def _save_orders(self) -> bool:
        """Says whether any seat's standing orders have changed."""
        changed = []
        for seat in self.seats:
            if seat.orders_state and (text := codec.encode(seat.orders_state)) != seat.orders:
                seat.orders = text
                changed.append(seat)
        if changed:
            Seat.objects.bulk_update(changed, ["orders"])
        return bool(changed)

    def _append_events(self, engine: TableEngine) -> None:
        table = self.table
        for index, entry in enumerate(engine.entries):
            table.version += 1
            event = Event(
                table_id=table.pk,
                number=table.version,
                at=entry.at,
                seat=entry.seat,
                how=entry.how,
                facts=codec.encode(entry.facts),
                key=self.keys.get(index, ""),
            )
            if not sql.insert_event(event):
                raise Repeated

    def _update_from(self, engine: TableEngine) -> None:
        """Everything that follows from new events: the snapshot, nudges, CPUs and coins."""
        table, public = self.table, view(engine, None)
        table.snapshot = codec.encode((engine.state, engine.game))
        table.status = engine.status
        table.awaited = sum(1 << seat for seat in public.awaited)
        table.wake_at = alarms.wake_at(engine)
        table.changed_at = self.now
        if not (public.vote or public.pause):
            table.pause_note = ""
        if not table.is_local:
            nudges.update_outbox(table, self.seats, engine, public, self._before)
        self._pass_device(engine)
        waking.schedule(table, engine)
        talk.mark_occasions(table, self.seats, engine, self._before.still_in)
        if engine.over and self._as_loaded["status"] != Status.FINISHED:
            rewards.settle(table, self.seats, engine)

    def _save_row(self) -> None:
        table = self.table
        changed = {name for name in _COLUMNS if getattr(table, name) != self._as_loaded[name]}
        if changed.intersection(sql.PROGRESS_COLUMNS):
            sql.update_progress(table)
        if others := changed.difference(sql.PROGRESS_COLUMNS):
            table.save(update_fields=others)
        # Orders can move the wake-up time alone, and no page may notice that.
        if changed - {"wake_at"}:
            broadcast.table_changed(table.pk, table.version if "version" in changed else None)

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
