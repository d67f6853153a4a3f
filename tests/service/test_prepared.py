"""A prepared query must do just what the ORM's own does, on both databases."""

import uuid

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts import prepared
from games.models import Event, Seat
from games.models.event import events_between
from games.models.seat import seats_at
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
    prepared.save(seat, ["orders", "memory", "seen_at"])
    stored = Seat.objects.get(pk=seat.pk)
    assert (stored.orders, stored.memory, stored.seen_at) == (AWKWARD, {AWKWARD: [1]}, seat.seen_at)
    assert (stored.token != "no", Seat.objects.filter(orders=AWKWARD).count()) == (True, 1)


@pytest.mark.parametrize("count", [0, 1, prepared.BATCH, 2 * prepared.BATCH + 3])
def test_it_creates_any_number_of_rows(count):
    table, now = Game().table, timezone.now()
    rows = [(number, now, None, f"{AWKWARD}{number}") for number in range(2, 2 + count)]
    names = ("number", "at", "seat", "facts")
    prepared.create([Event(table=table, **dict(zip(names, row, strict=True))) for row in rows])
    assert list(table.events.filter(number__gt=1).values_list(*names)) == rows
