"""Run inside a server's own environment: starts tables, and prints how to sit at them."""

import json
from typing import Any

from django.conf import settings

from accounts import tokens
from accounts.models import Person
from games.models import Chat, Message, Watcher
from tests.support.people import client_for, make_person
from tests.support.tables import Game


def start_tables(count: int) -> None:
    for _ in range(count):
        print(json.dumps(start_table()))


def start_table() -> dict[str, Any]:
    """Rich enough that the game outlasts any benchmark."""
    game = Game(4, rules={"starting_bucks": 10_000})
    seats = [
        {
            "cookie": _cookie(person),
            "token": tokens.issue(person, "benchmark"),
        }
        for person in game.people
        if person
    ]
    return {"id": str(game.id), "seats": seats}


def start_watched_table(spectators: int, lines: int = 200) -> None:
    """Its chat is already longer than a page."""
    table = start_table()
    players = list(Person.objects.filter(seats__table=table["id"]).values_list("pk", "seats"))
    Chat.objects.create(table_id=table["id"], last_number=lines)
    for number in range(1, lines + 1):
        person, seat = players[number % len(players)]
        Message.objects.create(
            table_id=table["id"], number=number, person_id=person, seat_id=seat, text="Nice roll."
        )
    fans = [make_person(f"Fan {number}") for number in range(spectators)]
    Watcher.objects.bulk_create(Watcher(table_id=table["id"], person=fan) for fan in fans)
    print(json.dumps(table | {"spectators": [_cookie(fan) for fan in fans]}))


def _cookie(person: Person) -> str:
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={client_for(person).cookies[name].value}"
