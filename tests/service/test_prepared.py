"""A prepared query must do just what the ORM's own does, on both databases."""

import uuid
from datetime import UTC, datetime, timedelta
from datetime import timezone as timezone_with

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy

from accounts import prepared
from games.models import Event, Seat
from games.models.event import events_between
from games.models.seat import seats_at
from games.table import codec
from tests.support.tables import Game

pytestmark = pytest.mark.django_db

AWKWARD = '50% off\'; DROP TABLE "x" %s \\ ünï'


def test_it_reads_the_same_rows_with_their_relations(django_assert_num_queries):
    table = Game().table
    Seat.objects.filter(number=1).update(person=None)

    def whole(seats):
        return [(model_to_dict(seat), seat.person and model_to_dict(seat.person)) for seat in seats]

    expected = whole(table.seats.all())
    with django_assert_num_queries(1):
        assert whole(seats_at(table)) == expected
    assert events_between(uuid.uuid4(), 1, 9) == []


def test_it_saves_only_the_named_fields():
    seat = Game().table.seats.first()
    seat.orders, seat.memory, seat.seen_at, seat.token = (
        AWKWARD,
        {AWKWARD: [1]},
        timezone.now(),
        "no",
    )
    prepared.write(prepared.saving([seat], ["orders", "memory", "seen_at"]))
    stored = Seat.objects.get(pk=seat.pk)
    assert (stored.orders, stored.memory, stored.seen_at) == (AWKWARD, {AWKWARD: [1]}, seat.seen_at)
    assert (stored.token != "no", Seat.objects.filter(orders=AWKWARD).count()) == (True, 1)


@pytest.mark.parametrize("count", [0, 1, 2000])
def test_it_creates_any_number_of_rows(count):
    table, now = Game().table, timezone.now()
    rows = [(number, now, None, f"{AWKWARD}{number}") for number in range(2, 2 + count)]
    names = ("number", "at", "seat", "facts")
    events = [dict(zip(names, row, strict=True), table_id=table.pk) for row in rows]
    prepared.write(prepared.creating(Event, events))
    assert list(table.events.filter(number__gt=1).values_list(*names)) == rows
    assert set(table.events.values_list("format", "key")) == {(codec.FORMAT, "")}


def test_it_finds_rows_among_any_keys():
    table = Game().table
    keys = [AWKWARD, "{a,b}", "NULL", "plain"]
    events = [
        {"table_id": table.pk, "number": number, "at": timezone.now(), "key": key[:32]}
        for number, key in enumerate(keys, 2)
    ]
    prepared.write(prepared.creating(Event, events))
    with_keys = prepared.Select(lambda: Event.objects.filter(prepared.Among("key", 0)))
    assert [event.number for event in with_keys([AWKWARD[:32], "NULL", "{a,b}", "a"])] == [2, 3, 4]
    assert with_keys([]) == []


def test_what_it_reads_can_be_saved_as_usual():
    table = Game().table
    seat = seats_at(table)[0]
    assert seat.person.joined_at.tzinfo is UTC
    seat.orders, seat.person.name = AWKWARD, "Renamed"
    seat.save()
    seat.person.save()
    assert list(table.seats.filter(orders=AWKWARD).values_list("person__name")) == [("Renamed",)]


@pytest.mark.parametrize("offset", [timedelta(hours=16), timedelta(hours=-23, seconds=7)])
def test_it_stores_a_time_in_any_zone(offset):
    game = Game()
    table, when = game.table, datetime(2027, 3, 1, 9, tzinfo=timezone_with(offset))
    table.wake_at = when
    event = {"table_id": table.pk, "number": 2, "at": when}
    prepared.write(prepared.saving([table], ["wake_at"]), prepared.creating(Event, [event]))
    assert game.table.wake_at == table.events.last().at == when


@pytest.mark.parametrize("text", [gettext_lazy("Your move"), mark_safe("Your move")])
def test_it_stores_any_kind_of_text(text):
    game = Game()
    table = game.table
    table.title = text
    prepared.write(prepared.saving([table], ["title"]))
    assert game.table.title == "Your move"
