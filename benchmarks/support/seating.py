"""Run inside a server's own environment: starts tables, and prints how to sit at them."""

import json

from django.conf import settings

from accounts import tokens
from tests.support.people import client_for
from tests.support.tables import Game


def start_tables(count: int) -> None:
    """Rich enough that a game outlasts any benchmark."""
    for _ in range(count):
        game = Game(4, rules={"starting_bucks": 10_000})
        name = settings.SESSION_COOKIE_NAME
        seats = [
            {
                "cookie": f"{name}={client_for(person).cookies[name].value}",
                "token": tokens.issue(person, "benchmark"),
            }
            for person in game.people
            if person
        ]
        print(json.dumps({"id": str(game.id), "seats": seats}))
