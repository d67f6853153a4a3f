"""A table while its row is locked: catching it up, and working out what there is to write."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Person
from games.actions import fair_clocks, hooks, lobby_clock, nudges, presence, rewards, uptime
from games.actions.cpus import talk, waking
from games.actions.player_states import no_place
from games.errors import Illegal
from games.models import Event, Seat, Table
from games.models.seat import renumber, seat_of
from games.models.table import RUNNING
from games.table import alarms, codec, flow, hand_off, headlines, pauses, play
from games.table.engine import TableEngine
from games.table.state import Status
from games.table.view import TableView, view

_COLUMNS = [field.attname for field in Table._meta.concrete_fields]


class Writes(NamedTuple):
    table: Table
    changed_columns: set[str]
    events: Sequence[Event]
    outbox: nudges.OutboxChanges


class LockedTable:
    """An action changes `table`, or plays on `engine`."""

    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self.now = timezone.now()
        self.event_keys: dict[int, str] = {}
        """The keys that make moves count once, by their index in `engine.entries`."""
        self.had_catching_up = self.was_owed_time = False
        self._latest_outage = 0
        self._as_loaded = dict(vars(table))
        self._has_paid_rewards = table.status == Status.FINISHED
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
        disconnected = partial(_disconnected, self.table.pk, self.seats)
        self._engine = self.table.load_engine(self.seats, self.now, disconnected)
        return self._engine

    def name_of(self, seat: int) -> str:
        return self.seats[seat].name

    def seat_of(self, person: Person) -> Seat:
        if seat := seat_of(self.table, self.seats, person.pk):
            return seat
        if self.table.watchers.filter(person=person).exists():
            raise UserError(_("You are watching this table, so you cannot play at it."))
        raise no_place(self.table, self.seats, person.pk)

    def start_game(self, *, keep_order: bool = False) -> None:
        """Draws the playing order of a lobby's seats, unless they are in it already, and deals."""
        table, chance = self.table, self.table.chance(self.seats)
        nudges.withdraw_invitations(table.invitations.all())
        nudges.withdraw_lobby(table)
        drawn = chance.shuffled(self.seats)  # Either way, so that every game's draws start alike.
        self.seats = self.seats if keep_order else drawn
        renumber(self.seats)
        table.started_at = self.now
        if table.fits_seats:
            preset = table.ruleset.presets[table.preset]
            table.rules = codec.encode(preset.seated(table.house_rules, len(self.seats)))
        table.snapshot = codec.encode(table.blank_state(len(self.seats)))
        engine = self.load_engine()
        engine.chance = chance
        play.start(engine, [seat.number for seat in self.seats if seat.is_cpu], keep_order)

    def start_by_itself(self, *, keep_order: bool = False) -> None:
        """A live game that nobody chose to start holds its clocks for those who are not there."""
        self.start_game(keep_order=keep_order)
        flow.advance_after(self.engine, partial(pauses.hold_for_absent, self.engine))

    def _start_if_filled(self) -> None:
        if lobby_clock.is_ready_to_start(self.table, self.seats, self.now):
            self.start_by_itself()

    def catch_up(self, latest_outage: int) -> None:
        """Give back any time that players are owed, and then do what has fallen due."""
        table, engine, self._latest_outage = self.table, self._engine, latest_outage
        due_at = table.failing_since or table.wake_at
        is_due = due_at is not None and due_at <= self.now
        # Outages are read after this check, so one that ends in between is seen by either.
        runs_due_alarms = due_at is not None and is_due and uptime.may_expire(due_at, self.now)
        if due_at and (is_due or latest_outage > table.last_outage):
            fair_clocks.apply_outages(table, engine, uptime.outages_after(table.last_outage))
        if table.failing_since:
            fair_clocks.give_back(table, engine, table.failing_since, self.now)
            table.failing_since, table.failures = None, 0
        went_or_came = self._follow_away()
        if runs_due_alarms and engine:
            fair_clocks.wait_for_failed_nudges(table, self.seats, engine)
            alarms.run_due(engine)
            self._pass_device_if_shared(engine)
        elif runs_due_alarms:
            self._start_if_filled()
            if not table.started_at:
                lobby_clock.run_due(table, self.seats, self.now)
        self.was_owed_time = table.last_outage != self._as_loaded["last_outage"]
        self.had_catching_up = runs_due_alarms or self.was_owed_time or went_or_came

    def start_afresh(self) -> None:
        """The game has gone back to an earlier move, so no result or nudge of it stands."""
        nudges.withdraw_game(self.table)
        self._before = nudges.TableBefore(still_in=self.engine.still_in)
        self._has_paid_rewards = False

    def nudge_afresh(self, seat: int) -> None:
        """The seat has changed hands, so its nudges end, and what it owes is news again."""
        nudges.withdraw_seat(self.table, seat)
        owed = {duty: stage for duty, stage in self._before.duties.items() if duty.seat != seat}
        self._before = replace(self._before, duties=owed)

    def pending_writes(self) -> Writes:
        """Works out what follows from the action. Only what few moves change is saved here."""
        self._start_if_filled()
        table, engine = self.table, self._engine
        self._follow_away()  # The game may have started, or a seat may have changed hands.
        orders_changed = self._save_orders()
        events, outbox = [], nudges.OutboxChanges()
        if engine is None:
            table.wake_at = lobby_clock.wake_at(table)
        elif engine.entries or orders_changed:
            self._pass_device_if_shared(engine)
            public = view(engine, None)
            table.wake_at = alarms.wake_at(engine)
            if events := self._new_events(engine):
                self._store_progress(engine, public)
            if not table.is_local:
                outbox = nudges.outbox_changes(table, self.seats, engine, public, self._before)
        elif self.had_catching_up:  # It may have been made due only to follow who is away.
            table.wake_at = alarms.wake_at(engine)
        if table.wake_at and not self._as_loaded["wake_at"]:
            table.last_outage = (
                self._latest_outage
            )  # Downtime took nothing while nothing was timed.
        changed = {name for name in _COLUMNS if getattr(table, name) != self._as_loaded[name]}
        is_mid_game = table.is_running and self._as_loaded["status"] in RUNNING
        if not is_mid_game and changed & {"status", "version"}:
            hooks.stage_changed(table)
        return Writes(table, changed, events, outbox)

    def _follow_away(self) -> bool:
        """Being away is kept on the account, so every lock checks it. Says whether it mattered."""
        if (engine := self._engine) is None:
            return False
        logged = len(engine.entries)
        people = ((seat.number, seat.person) for seat in self.seats if seat.person_id)
        play.follow_away(
            engine,
            {seat: until for seat, one in people if one and (until := one.back_at(self.now))},
        )
        return len(engine.entries) > logged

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

    def _new_events(self, engine: TableEngine) -> list[Event]:
        return [
            Event(
                table_id=self.table.pk,
                number=self.table.version + index + 1,
                at=entry.at,
                seat=entry.seat,
                how=entry.how,
                facts=codec.encode(entry.facts),
                key=self.event_keys.get(index, ""),
            )
            for index, entry in enumerate(engine.entries)
        ]

    def _store_progress(self, engine: TableEngine, public: TableView) -> None:
        table = self.table
        table.version += len(engine.entries)
        table.snapshot = codec.encode((engine.state, engine.game))
        table.headlines = headlines.updated(
            engine.ruleset, table.headlines, engine.entries, table.version
        )
        table.status = engine.status
        table.awaited = sum(1 << seat for seat in public.awaited)
        table.changed_at = self.now
        if not (public.vote or public.pause):
            table.pause_note = ""
        waking.schedule(table, engine)
        talk.mark_occasions(table, self.seats, engine, self._before.still_in)
        if engine.over and not self._has_paid_rewards:
            rewards.settle(table, self.seats, engine)

    def _pass_device_if_shared(self, engine: TableEngine) -> None:
        if device := self.table.device:
            self.put_device(hand_off.follow(engine, device))

    def put_device(self, device: hand_off.Device) -> None:
        self.table.device_state = codec.encode(device)
        hand_off.start_clock(self.engine, device)


def _disconnected(table_id: UUID, seats: Sequence[Seat]) -> set[int]:
    return {seat.number for seat in seats} - presence.connected(table_id, seats)
