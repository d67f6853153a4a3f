"""Tables that each owe one player one nudge, of every kind and by either channel.

A nudge stays true until the run ends, so what is owed is known without asking the outbox.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice, product
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.test import override_settings

from accounts import tokens
from accounts.models import Person
from benchmarks.support.api_players import Acknowledged, Caller, View
from benchmarks.support.audit import Owed
from benchmarks.support.killable_site import Site
from games.actions import lobby, rooms
from games.models import Table
from games.models.sql import seats_at
from games.table.facts import Struck
from notifications import devices
from notifications.models import Notice

CHANNELS = ("mail", "push")
WORDS = {
    "lobby": "sat down",
    "start": "The game has started",
    "turn": "Your move",
    "offer": "made you an offer",
    "pause": "asks for a pause",
    "result": "You won!",
}
MOVES: dict[str, View] = {
    "turn": {"move": "forfeit"},
    "offer": {"move": "offer", "to": 1, "give": {"cash": 1}, "take": {}},
    "pause": {"move": "pause"},
    "result": {"move": "forfeit"},
}
LONGEST_TURN_HOURS = 48
# An outage then leaves five seconds at least, and a round of four takes a quarter of an hour.
SPEED_AFTER_A_STRIKE = 720


class Scene(NamedTuple):
    """The call that makes a nudge owed."""

    caller: Caller
    path: str
    body: View
    owed: Owed


class Cast:
    """Makes people who have no quiet hours."""

    def __init__(self, url: str, tally: Counter[str]) -> None:
        self._url, self._tally, self._numbers = url, tally, count()

    def person(self) -> Person:
        name = f"player{next(self._numbers)}"
        return Person.objects.create(name=name, email=f"{name}@example.org", quiet_until="22:00")

    def caller(self, person: Person) -> Caller:
        return Caller(self._url, tokens.issue(person, "faults"), self._tally)


class NudgeScenes:
    def __init__(self, site: Site, cast: Cast, faults: int) -> None:
        self._site, self._cast = site, cast
        self.owed: list[Owed] = []
        self.acknowledged: list[Acknowledged] = []
        every = list(product(WORDS, CHANNELS))
        self.to_come = [
            self._scene(*each) for each in islice(cycle(every), max(len(every), 2 * faults))
        ]
        self._absent = [
            self._absent_player(channel, seconds)
            for seconds in range(5, 3 * faults + 6, 30)
            for channel in CHANNELS
        ]
        # Setting the scene told people things too, and marked the hosts as looking.
        Notice.objects.all().delete()
        cache.clear()

    def play_next(self) -> None:
        caller, path, body, owed = self.to_come.pop()
        view = caller.call(path, body)
        self.owed.append(owed)
        if view and "move" in body:
            self.acknowledged.append(Acknowledged(view["id"], view["seat"], 0, view["version"]))

    def owed_for_strikes(self) -> Iterator[Owed]:
        for table, owed in self._absent:
            facts = (
                fact for event in table.events.all() for fact in event.read_facts(table.ruleset)
            )
            if any(isinstance(fact, Struck) for fact in facts):
                yield owed

    def _scene(self, kind: str, channel: str) -> Scene:
        """At the real speed, so that no deadline passes."""
        people = [self._cast.person() for _ in range(3 if kind == "turn" else 2)]
        table = _open(people[:1] if kind == "lobby" else people, speed=1)
        if kind == "lobby":
            listener, actor = people
            path, body = "join", {"code": table.code}
        elif kind == "start":
            actor, listener = people
            path, body = f"tables/{table.pk}/start", {}
        else:
            actor, listener, *_others = _start(table, people[0])
            path, body = f"tables/{table.pk}/moves", MOVES[kind]
        owed = Owed(kind, channel, self._address(listener, channel), WORDS[kind])
        return Scene(self._cast.caller(actor), path, body, owed)

    def _absent_player(self, channel: str, seconds: int) -> tuple[Table, Owed]:
        """The first turn runs out after so many seconds of play, and the rest take far longer."""
        people = [self._cast.person() for _ in range(4)]
        table = _open(people, speed=LONGEST_TURN_HOURS * 3600 / seconds)
        first, *_others = _start(table, people[0])
        Table.objects.filter(pk=table.pk).update(clock_speed=SPEED_AFTER_A_STRIKE)
        return table, Owed("strike", channel, self._address(first, channel), "You missed a turn")

    def _address(self, person: Person, channel: str) -> str:
        if channel == "mail":
            return person.email
        subscription = self._site.push.subscribe(settings.VAPID_PUBLIC_KEY)  # type: ignore[no-untyped-call]
        return devices.add(person, "", **subscription).endpoint


def _open(people: list[Person], *, speed: float) -> Table:
    with override_settings(CLOCK_SPEED=1):
        table = rooms.open_room(people[0], rooms.Room(turn_hours=LONGEST_TURN_HOURS))
    for person in people[1:]:
        lobby.join(table.pk, person)
    Table.objects.filter(pk=table.pk).update(clock_speed=speed)
    return table


def _start(table: Table, host: Person) -> list[Person]:
    """The players, in playing order."""
    lobby.start(table.pk, host)
    return [seat.person for seat in seats_at(table) if seat.person]
