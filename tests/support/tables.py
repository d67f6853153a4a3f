"""Tables on the test database, played through the real actions."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from games.actions import deadlines, lobby, play, presence, rooms
from games.models import Pulse, Seat, Table
from games.models.sql import seats_at
from games.rulesets.chance import FairChance
from games.table import codec
from games.table.view import view
from tests.support.people import make_person

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Elif", "Femi"]


def open_lobby(people=3, **room):
    """`people` is a count, or people. The first is the host. `room` is as in `rooms.Room`."""
    if isinstance(people, int):
        people = [make_person(name) for name in NAMES[:people]]
    table = rooms.open_room(people[0], rooms.Room(**room))
    for person in people[1:]:
        table = lobby.join(table.pk, person)
    return table


class Game:
    """A started game. `people` are in playing order, which is drawn at random."""

    def __init__(self, people=3, **room):
        table = open_lobby(people, **room)
        self.id = lobby.start(table.pk, table.host).pk
        self.people = [seat.person for seat in seats_at(table)]
        self.url = table.get_absolute_url()

    @property
    def table(self):
        return Table.objects.get(pk=self.id)

    def view(self, seat=None):
        return view(self.table.load_engine(), seat)

    def move(self, seat, name, *, key="", note="", **arguments):
        """Such as `move(0, "bid", bids={6: 40})`, for the decision that is open now."""
        move = codec.decode_move(self.table.ruleset, codec.encode({"move": name, **arguments}))
        decision = self.view(seat).decision
        return play.submit(
            play.MoveRequest(
                self.id, self.people[seat], [move], decision=decision, key=key, note=note
            )
        )

    def rig(self, **fields):
        """Set fields of the game's state behind the log's back. A dict changes part of a list."""
        engine = self.table.load_engine()
        for name, value in fields.items():
            if isinstance(value, dict) and isinstance(current := getattr(engine.game, name), list):
                value = [value.get(place, item) for place, item in enumerate(current)]
            setattr(engine.game, name, value)
        Table.objects.filter(pk=self.id).update(snapshot=codec.encode((engine.state, engine.game)))


@pytest.fixture
def dice(monkeypatch):
    """`dice((2, 4), (1, 1))` queues the next rolls at any table."""
    queued, fair = [], FairChance.dice
    monkeypatch.setattr(FairChance, "dice", lambda self: queued.pop(0) if queued else fair(self))
    return lambda *rolls: queued.extend(rolls)


def keep_alive():
    """As if both heartbeats had gone on until now."""
    now = timezone.now()
    Pulse.objects.update_or_create(pk=1, defaults={"web_at": now, "sweep_at": now})


@pytest.fixture
def later(time_machine):
    """`later(hours=25)` lets time pass with the service up, and then sweeps unless told not to."""
    time_machine.move_to(timezone.now(), tick=False)

    def pass_time(sweep=True, **length):
        time_machine.shift(timedelta(**length))
        keep_alive()
        if settings.REDIS_URL and timedelta(**length).total_seconds() > presence.CONNECTED_SECONDS:
            # Redis expires its keys by the real clock.
            for table_id, person_id in Seat.objects.values_list("table", "person"):
                presence.note_gone(table_id, person_id)
        if sweep:
            deadlines.sweep()

    return pass_time
