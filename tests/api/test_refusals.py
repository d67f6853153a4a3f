import uuid

import pytest
from django.test import Client

from games.models import Event, Table
from tests.api.client import ApiClient
from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def refusal(answer):
    assert set(answer.json()) == {"error", "message"}
    assert answer.json()["message"]
    return answer.status_code, answer.json()["error"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"move": "roll"}, (409, "stale")),
        ({"move": "roll", "decision": "old"}, (409, "stale")),
        ({"move": "build", "space": 1}, (409, "illegal")),
        ({"move": "ready"}, (409, "illegal")),
        ({"move": "fly"}, (400, "invalid")),
        ({"move": "build", "space": "one"}, (400, "invalid")),
        ({"move": "build", "space": 10**40}, (409, "illegal")),
        ({"move": "forfeit", "seat": 1}, (400, "invalid")),
        ({"move": "pause", "note": "x" * 201}, (400, "invalid")),
        ({"move": "roll", "decision": 7}, (400, "invalid")),
        ({}, (400, "invalid")),
        ("[]", (400, "invalid")),
        ("{", (400, "invalid")),
        (b'{"move": "\xff"}', (400, "invalid")),
        (r'{"move": "\ud800"}', (400, "invalid")),
        pytest.param('{"x":' * 9000 + "1" + "}" * 9000, (400, "invalid"), id="deep"),
        pytest.param("[" * 70_000, (413, "too_large"), id="large"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(body, expected):
    game = Game(2)
    before = list(Table.objects.values()), Event.objects.count()
    assert refusal(ApiClient(game.people[0]).post(f"tables/{game.id}/moves", body)) == expected
    assert (list(Table.objects.values()), Event.objects.count()) == before


def test_a_move_out_of_turn_says_whose_turn_it_is():
    game = Game(2)
    answer = ApiClient(game.people[1]).post(f"tables/{game.id}/moves", {"move": "roll"})
    assert refusal(answer) == (409, "illegal")
    assert game.people[0].name in answer.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        {"game": "chess"},
        {"mode": "local"},
        {"turn_hours": 9},
        {"preset": "fast"},
        {"rules": {"salary": -1}},
        {"rules": {"free_money": True}},
        {"token": "top hat"},
        {"nonce": "a,b"},
        {"title": "\x00"},
    ],
)
def test_a_bad_room_is_refused(body):
    assert refusal(ApiClient(make_person()).post("tables", body)) == (400, "invalid")
    assert not Table.objects.exists()


def test_to_a_stranger_a_table_does_not_exist():
    game, bot = Game(2), ApiClient(make_person())
    for table_id in (game.id, uuid.uuid4(), "7"):
        path = f"tables/{table_id}"
        answers = [bot.get(path), bot.get(f"{path}/events"), bot.post(f"{path}/start")]
        answers.append(bot.post(f"{path}/moves", {"move": "roll"}))
        assert {refusal(answer) for answer in answers} == {(404, "not_found")}


def test_only_a_token_opens_the_api():
    for client in (
        Client(),
        Client(headers={"Authorization": "Bearer x"}),
        client_for(make_person()),
    ):
        assert refusal(client.get("/api/tables")) == (401, "unauthorized")


def test_joining_late_or_by_a_wrong_code_says_which():
    game, bot = Game(2), ApiClient(make_person())
    assert refusal(bot.post("join", {"code": game.table.code})) == (409, "illegal")
    assert refusal(bot.post("join", {"code": "\x00"})) == (400, "invalid")
    assert "“O”" in bot.post("join", {"code": "AAAAAO"}).json()["message"]


@pytest.mark.parametrize("after", ["-1", "x", "9" * 30])
def test_after_must_be_a_number(after):
    game = Game(2)
    answer = ApiClient(game.people[0]).get(f"tables/{game.id}/events?after={after}")
    assert refusal(answer) == (400, "invalid")
