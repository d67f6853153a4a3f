"""The plain SQL stores and reads just what the ORM does, on both databases."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from accounts.models import Person
from games.models import Event, Seat, Table, sql
from notifications import sql as outbox_sql
from notifications.models import Notice
from tests.support.people import client_for
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.mark.parametrize(
    ("model", "listed"), [(Event, sql.EVENT_COLUMNS), (Notice, outbox_sql.NOTICE_COLUMNS)]
)
def test_a_new_field_must_be_added_to_its_insert(model, listed):
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    assert sorted(field.attname for field in fields) == sorted(listed)
    # An insert takes each value from the instance, so none may be filled in on saving.
    assert not [one for one in fields if one.has_db_default() and not one.has_default()]
    assert not [one for one in fields if getattr(one, "auto_now", False)]
    assert not [one for one in fields if getattr(one, "auto_now_add", False)]


def test_tables_and_seats_are_read_whole():
    game = Game(3)
    Seat.objects.filter(table=game.id, number=1).update(person=None, memory={"é": [1]})
    Person.objects.update(quiet_from="23:30", time_zone="Asia/Tokyo")
    [(table, latest_outage)] = sql.lock_rows([game.id], skip_locked=False, due_by=None)
    assert (columns(table), latest_outage) == (columns(game.table), 0)
    seats, expected = sql.seats_at(table), list(table.seats.all())
    assert list(map(columns, seats)) == list(map(columns, expected))
    assert [seat.person and columns(seat.person) for seat in seats] == [
        seat.person and columns(seat.person) for seat in expected
    ]


def test_the_pages_of_a_table_fetch_no_deferred_field(monkeypatch):
    browsers = [(client_for(table.host), table) for table in (open_lobby(3), Game(3).table)]
    monkeypatch.setattr(Person, "refresh_from_db", lambda _self, fields: pytest.fail(str(fields)))
    for browser, table in browsers:
        assert browser.get(table.get_absolute_url()).status_code == 200


def test_a_time_is_stored_as_the_same_instant_from_any_zone():
    game = Game(2)
    table = game.table
    table.wake_at = datetime(2031, 5, 1, 9, tzinfo=timezone(timedelta(hours=16)))
    sql.update_progress([table])
    assert Table.objects.get(wake_at=datetime(2031, 4, 30, 17, tzinfo=UTC)) == table


def test_a_notice_is_stored_whole_and_closed_by_its_key():
    Game(2)
    original = Notice.objects.filter(waiting=True).get()
    original.key, original.line, original.reminders = "copy", "100% '\\ é", [1.5]
    outbox_sql.insert_notices([original])
    assert columns(Notice.objects.get(key="copy")) | {"id": original.pk} == columns(original)
    outbox_sql.close_notices(["copy", "no such key"])
    both = Notice.objects.filter(waiting=True).order_by("pk")
    assert [(one.is_open, bool(one.plan_at)) for one in both] == [(True, True), (False, False)]
