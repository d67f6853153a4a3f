"""Run inside a server's own environment: starts tables, and prints how to sit at them."""

import json
from typing import Any

from django.conf import settings

from accounts import tokens
from tests.support.people import client_for
from tests.support.tables import Game


def start_tables(count: int) -> None:
    for _ in range(count):
        print(json.dumps(start_table()))


def start_table() -> dict[str, Any]:
    """Rich enough that the game outlasts any benchmark."""
    game, name = Game(4, rules={"starting_bucks": 10_000}), settings.SESSION_COOKIE_NAME
    seats = [
        {
            "cookie": f"{name}={client_for(person).cookies[name].value}",
            "token": tokens.issue(person, "benchmark"),
        }
        for person in game.people
        if person
    ]
    return {"id": str(game.id), "seats": seats}
