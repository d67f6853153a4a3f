import pytest
from django.test import Client

from games.models import Table
from games.table.terms import Mode
from tests.api.client import ApiClient
from tests.support.people import make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def seated(game):
    return [ApiClient(person) for person in game.people]


def test_two_bots_play_a_quick_game_from_the_lobby_to_its_end():
    host, guest = ApiClient(make_person("Ada")), ApiClient(make_person("Ben"))
    room = {"game": "rent_party", "mode": "days", "turn_hours": 8, "preset": "quick"}
    view = host.post("tables", room | {"rules": {"round_limit": 4}}).json()
    path = f"tables/{view['id']}"
    assert (view["status"], view["position"], view["version"]) == ("lobby", None, 0)
    joined = guest.post("join", {"code": view["code"].lower(), "nonce": "mine"}).json()
    assert joined["players"][1]["nonce"] == "mine"
    view = host.post(f"{path}/start").json()
    while view["status"] == "playing":
        for bot in (host, guest):
            view = bot.get(path).json()
            if view["decision"]:
                answer = bot.post(
                    f"{path}/moves", view["moves"][0] | {"decision": view["decision"]}
                )
                assert answer.status_code == 200, answer.text
    assert (view["moves"], view["deadline"], view["position"]["round"]) == ([], None, 4)
    assert view["position"]["winners"]
    assert view["seed"]
    events = host.get(f"{path}/events?after=0").json()["events"]
    assert [event["number"] for event in events] == list(range(1, view["version"] + 1))
    assert [table["id"] for table in guest.get("tables").json()["tables"]] == [view["id"]]


def test_events_come_in_pages(monkeypatch, dice):
    monkeypatch.setattr("games.api.calls.EVENTS_PAGE", 2)
    game = Game(2)
    dice((4, 6))
    game.move(0, "roll")
    pages = [
        seated(game)[0].get(f"tables/{game.id}/events?after={after}").json() for after in (0, 2)
    ]
    numbers = [([event["number"] for event in page["events"]], page["more"]) for page in pages]
    assert numbers == [([1, 2], True), ([3], False)]


def test_a_retry_returns_the_first_result_and_does_nothing():
    game = Game(2)
    bot, path = seated(game)[0], f"tables/{game.id}/moves"
    roll = {"move": "roll", "decision": game.view(0).decision}
    first = bot.post(path, roll, key="one")
    game.move(1, "pause")
    version = game.table.version
    assert bot.post(path, roll, key="one").content == first.content
    assert bot.post(path, roll, key="two").status_code == 409
    assert game.table.version == version


def test_an_idempotency_key_belongs_to_one_account_and_request():
    ada, ben = ApiClient(make_person()), ApiClient(make_person())
    for bot, body in [(ada, {}), (ben, {}), (ada, {"turn_hours": 8})]:
        bot.post("tables", body, key="shared")
    assert Table.objects.count() == 3


def test_the_table_moves_work_and_a_pause_asks_nothing():
    game = Game(2)
    path = f"tables/{game.id}/moves"
    for bot in seated(game):
        view = bot.post(path, {"move": "pause", "note": " Exams "}).json()
    assert (view["status"], view["decision"], view["deadline"]) == ("paused", None, None)
    assert (view["moves"], game.table.pause_note) == (
        [
            {"move": "ready"},
            {"move": "remind", "to": 0},
            {"move": "leave_to_stand_in"},
            {"move": "forfeit"},
        ],
        "Exams",
    )


def test_a_spectator_has_no_seat_and_no_moves():
    game, bot = Game(2), ApiClient(make_person("Wes"))
    view = bot.post("join", {"code": game.table.code, "watch": True}).json()
    assert (view["seat"], view["decision"], view["moves"]) == (None, None, [])
    assert bot.post(f"tables/{game.id}/moves", {"move": "forfeit"}).status_code == 403


def test_polling_is_not_a_visit():
    game = Game(2)
    seated(game)[0].get(f"tables/{game.id}")
    assert not game.table.seats.filter(seen_at__isnull=False).exists()


def test_the_schema_needs_no_token_and_describes_every_move():
    schema = Client().get("/api/openapi.json").json()
    body = schema["paths"]["/api/tables/{id}/moves"]["post"]["requestBody"]["content"]
    options = body["application/json"]["schema"]["anyOf"]
    moves = [schema["components"]["schemas"][one["$ref"].rpartition("/")[2]] for one in options]
    names = {move["properties"]["move"]["enum"][0] for move in moves}
    assert {"roll", "bid", "offer", "forfeit", "pause", "final_call"} <= names
    assert all("decision" in move["properties"] for move in moves)


def test_a_live_room_of_bots_resumes_with_its_clock_running():
    game = Game(2, mode=Mode.LIVE)
    bots = seated(game)
    for move in "pause", "ready":
        for bot in bots:
            view = bot.post(f"tables/{game.id}/moves", {"move": move}).json()
    assert (view["status"], view["hold"], bool(view["deadline"])) == ("playing", None, True)


def test_a_body_saved_on_windows_reads_the_same():
    view = ApiClient(make_person()).post("tables", b'\xef\xbb\xbf{"turn_hours": 8}\r\n').json()
    assert view["turn_hours"] == 8
