"""Landlords over HTTP, and the typed words of a promise."""

import pytest
from django.core.management import call_command

from accounts import lifecycle
from games.models import Event
from tests.api.client import ApiClient
from tests.landlords import tables
from tests.support.people import make_person

pytestmark = pytest.mark.django_db
WORD = [{"clause": "word", "by": 0, "stake": 1}]


def test_bots_play_a_whole_game_from_the_listed_moves_and_see_only_their_own_hands():
    bots = [ApiClient(make_person(name)) for name in ("Ada", "Ben")]
    table = bots[0].post("tables", {"game": "landlords"}).json()
    bots[1].post("join", {"code": table["code"]})
    path = f"tables/{table['id']}"
    view = bots[0].post(f"{path}/start").json()
    while view["status"] == "playing":
        for bot in bots:
            view = bot.get(path).json()
            while view["decision"]:
                move = view["moves"][0] | {"decision": view["decision"]}
                view = bot.post(f"{path}/moves", move).json()
                position = view["position"]
                assert len(position["hand"]) == position["hand_sizes"][view["seat"]]
    assert view["position"]["policies"][-1] == "top_land_tax"
    events = bots[0].get(f"{path}/events?after=0").json()["events"]
    draws = [fact for event in events for fact in event["facts"] if fact["fact"] == "drew"]
    seat = bots[0].get(path).json()["seat"]
    assert {(fact["seat"] == seat, any(fact["cards"])) for fact in draws} == {(1, 1), (0, 0)}
    call_command("verify")


def test_the_schema_has_both_games_moves(client):
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert {"Roll", "Seal", "PlayAction", "Truce"} <= set(schemas)


def test_a_promise_needs_words_which_stay_out_of_the_log_and_bind_in_public():
    game = tables.crowded()
    first, second, third = map(ApiClient, game.people[:3])
    path, offer = f"tables/{game.id}", {"move": "offer", "to": 1, "clauses": WORD}
    refusal = first.post(f"{path}/moves", offer)
    assert (refusal.status_code, refusal.json()["message"]) == (400, "Write down what is promised.")

    first.post(f"{path}/moves", offer | {"note": "No gazebo"})
    assert third.get(path).json()["offer_notes"] == {}
    second.post(f"{path}/moves", {"move": "accept", "by": 0, "offer": 1})
    first.post(f"{path}/moves", offer | {"to": 3, "note": "Another matter"})
    assert third.get(path).json()["offer_notes"] == {"1": "No gazebo"}
    assert not Event.objects.filter(facts__contains="gazebo").exists()

    lifecycle.erase(game.people[0])
    assert game.table.seats.get(number=0).offer_notes == {}


@pytest.mark.parametrize(
    ("move", "status"),
    [
        ({"move": "roll"}, 400),
        ({"move": "play_action", "card": "x" * 5000}, 400),
        ({"move": "play_action", "card": "\x00"}, 409),
        ({"move": "play_action", "card": "boundary_dispute", "rival": -1}, 409),
        ({"move": "offer", "to": 1, "clauses": [{"clause": "bribe", "by": 0}]}, 400),
        ({"move": "offer", "to": 1, "clauses": [{"clause": "truce", "by": 0}]}, 400),
        ({"move": "offer", "to": 1, "clauses": [{"clause": "give", "by": 0, "rent": 10**40}]}, 409),
        ({"move": "verdict", "promise": 7}, 409),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(move, status):
    game = tables.crowded()
    before = game.table.snapshot
    answer = ApiClient(game.people[0]).post(f"tables/{game.id}/moves", move)
    assert (answer.status_code, game.table.snapshot) == (status, before)
