"""A great many running tables, copied in SQL from two that were started in the ordinary way."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import md5
from uuid import UUID

from django.db import connection
from django.db.models import Model
from msgspec.structs import replace

from accounts.models import Person
from games.actions import lobby, rooms, uptime
from games.models import Event, Seat, Table
from games.table import codec
from games.table.terms import Mode
from notifications.models import Notice

SEATS, GAMES_EACH = 4, 8
FIRST_PERSON = 1000
_TABLE = "md5(i::text)::uuid"


def table_id(number: int) -> UUID:
    return UUID(md5(str(number).encode()).hexdigest())


class BulkTables:
    def __init__(self) -> None:
        self.size = self._people = 0
        self._players = [
            Person.objects.create(name=name, email=f"{name}@example.org", quiet_until="22:00")
            for name in ("ada", "ben", "cleo", "dev")
        ]
        self._pattern = {mode: self._start(mode) for mode in Mode}

    def add(self, count: int, mode: Mode) -> range:
        """Tables with their seats, people, log and open nudge. None falls due for a day."""
        numbers = range(self.size, self.size + count)
        people = range(self._people, (numbers[-1] // GAMES_EACH + 1) * SEATS)
        self.size, self._people = numbers.stop, people.stop
        pattern = self._pattern[mode].pk
        _copy(
            Person,
            f"id = {self._players[0].pk}",
            people,
            id=f"{FIRST_PERSON} + i",
            email="'player' || i || '@example.org'",
        )
        tomorrow = "now() + interval '1 day' + i * interval '0.5 second'"
        _copy(
            Table,
            f"id = '{pattern}'",
            numbers,
            id=_TABLE,
            code="lpad(to_hex(i), 6, '0')",
            watch_key="i::text",
            wake_at=tomorrow,
        )
        group = f"{FIRST_PERSON} + i / {GAMES_EACH} * {SEATS}"
        ours = f"table_id = '{pattern}'"
        _copy(Seat, ours, numbers, table_id=_TABLE, person_id=f"{group} + number")
        _copy(Event, ours, numbers, table_id=_TABLE)
        _copy(
            Notice,
            f"topic = '{pattern}' AND waiting",
            numbers,
            key=f"replace(key, topic, {_TABLE}::text)",
            topic=f"{_TABLE}::text",
            person_id=group,
            plan_at=tomorrow,
        )
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
        return numbers

    def set_deadline(self, numbers: Iterable[int], mode: Mode, deadline: datetime) -> None:
        engine = self._pattern[mode].load_engine()
        clocks = engine.state.clocks
        engine.state.clocks = {
            seat: replace(one, deadline=deadline) for seat, one in clocks.items()
        }
        Table.objects.filter(pk__in=[table_id(number) for number in numbers]).update(
            snapshot=codec.encode((engine.state, engine.game)),
            wake_at=deadline,
            last_outage=uptime.latest_outage(),
        )

    def struck_at(self, numbers: Iterable[int]) -> dict[UUID, datetime]:
        strikes = Event.objects.filter(
            table__in=[table_id(number) for number in numbers], facts__contains="table_struck"
        )
        return dict(strikes.order_by("-number").values_list("table", "at"))

    def _start(self, mode: Mode) -> Table:
        host, *guests = self._players
        table = rooms.open_room(host, rooms.Room(mode=mode))
        for guest in guests:
            lobby.join(table.pk, guest)
        table = lobby.start(table.pk, host)
        Table.objects.filter(pk=table.pk).update(wake_at=None)  # A pattern stays as it is.
        return table


def _copy(model: type[Model], where: str, numbers: range, **changed: str) -> None:
    """The rows `where`, once for each number `i`."""
    quote = connection.ops.quote_name
    columns = {
        quote(str(field.column)): changed.get(field.attname, quote(str(field.column)))
        for field in model._meta.concrete_fields
        if field.attname in changed or not field.primary_key
    }
    table = quote(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(columns.values())}"
            f" FROM (SELECT * FROM {table} WHERE {where}) AS pattern,"
            f" generate_series({numbers.start}, {numbers.stop - 1}) AS i"
        )
