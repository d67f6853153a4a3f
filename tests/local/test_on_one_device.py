import pytest
from django.test import Client

from accounts import lifecycle
from accounts.errors import UserError
from accounts.models import Person
from games.actions import lobby, local
from games.models import Table
from games.table.state import Status
from tests.support.local import MABEL, LocalGame
from tests.support.people import client_for, make_person, who
from tests.support.tables import Game

pytestmark = pytest.mark.django_db
FORM = {"pace": "live", "preset": "quick"}


def names():
    return [seat.name for seat in Table.objects.get().seats.all()]


def test_a_newcomer_needs_no_name_and_is_asked_for_one_among_friends(client):
    client.post("/solo/", FORM | {"cpu_olive": "expert", "cpu_bruno": "easy"})
    assert names() == ["Newcomer", "Bruno", "Olive"]
    client.post("/new/", FORM | {"name": "Ada"})
    assert who(client).name == "Ada"


@pytest.mark.parametrize("path", ["/solo/", "/pass-and-play/"])
def test_house_rules_are_offered_and_kept(client, path):
    assert 'name="sealed_bids"' in client.get(path).text
    client.post(path, FORM | {"cpu_fenn": "easy", "sealed_bids": "on", "minute_limit": "30"})
    rules = Table.objects.get().house_rules
    assert (rules.sealed_bids, rules.minute_limit) == (True, 30)


def test_blank_rows_are_filled_only_up_to_two_players(client):
    client.post("/pass-and-play/", FORM | {"name_4": " Dev ", "token_4": "snail"})
    assert names() == ["Player 1", "Dev"]
    assert Table.objects.get().seats.last().token == "snail"


@pytest.mark.parametrize(
    ("path", "fields", "why"),
    [
        ("/solo/", {}, "2 to 6 players"),
        ("/solo/", {"cpu_fenn": "\x00"}, "one of the choices"),
        ("/solo/", {"cpu_fenn": "easy", "token": "crown"}, "Your tokens are"),
        ("/pass-and-play/", {"name_1": "Ada", "name_2": "ADA"}, "Two players are called"),
        ("/pass-and-play/", {"name_1": "Fenn", "cpu_fenn": "easy"}, "Two players are called"),
        ("/pass-and-play/", {"name_1": "x" * 99}, "at most 24"),
        (
            "/pass-and-play/",
            {f"name_{n}": f"P{n}" for n in range(1, 7)} | {"cpu_fenn": "easy"},
            "2 to 6 players",
        ),
    ],
)
def test_a_refused_form_says_why_and_leaves_no_game(client, path, fields, why):
    assert why in client.post(path, FORM | fields).text
    assert not Table.objects.exists()


@pytest.mark.parametrize("setting", [{"GUESTS_ALLOWED": False}, {"SIGNUP": "invite"}])
@pytest.mark.parametrize("path", ["/solo/", "/pass-and-play/"])
def test_a_closed_server_asks_strangers_to_sign_in(settings, setting, path):
    for name, value in setting.items():
        setattr(settings, name, value)
    form = FORM | {"cpu_fenn": "easy"}
    assert Client().post(path, form).url.startswith("/sign-in/")
    assert not Person.objects.exists()
    assert client_for(make_person()).post(path, form).url.startswith("/t/")


def test_nothing_runs_out_however_long_it_is_left(later):
    game = LocalGame(cpus=MABEL)
    later(days=800)
    assert (game.table.wake_at, game.table.version, game.view().deadline) == (None, 1, None)


def test_tournament_keeps_the_live_clock(later):
    game = LocalGame(2, preset="tournament")
    game.take(0)
    later(seconds=91)
    assert game.view().strikes == [1, 0]


@pytest.mark.parametrize("preset", ["official", "tournament"])
def test_one_tap_pauses_for_good_and_one_plays_on(later, preset):
    game = LocalGame(3, preset=preset)
    for _time in range(2):
        game.move(0, "pause")
        later(days=800)
        assert game.table.status == Status.PAUSED
        game.move(0, "ready")
        assert (game.table.status, game.view().hold) == (Status.PLAYING, None)


def test_only_a_local_game_can_be_abandoned():
    game, online = LocalGame(2, MABEL), Game(2)
    local.abandon(game.id, game.owner)
    assert game.view().winners == [2]
    with pytest.raises(UserError):
        local.abandon(online.id, online.people[0])


def test_nobody_else_gets_in(client):
    table, stranger = LocalGame(2).table, make_person()
    client.force_login(stranger)
    for path in (f"/join/{table.code}/", f"/watch/{table.watch_key}/", table.get_absolute_url()):
        assert client.get(path).status_code == 404
    for enter in (lobby.join, lobby.watch):
        with pytest.raises(UserError):
            enter(table.pk, stranger)


def test_it_is_on_the_home_page_and_follows_a_sign_in():
    game, person = LocalGame(2), make_person()
    lifecycle.merge(game.owner, person)
    elsewhere = client_for(person)
    assert game.url in elsewhere.get("/").text
    assert "Pass to Ada" in elsewhere.get(game.url).text


@pytest.mark.parametrize("step", ["", "take", "take:x", "ask:99", "bid:0", "take:" + "9" * 99])
def test_a_mangled_hand_off_is_refused(step):
    game = LocalGame(2)
    answer = client_for(game.owner).post(game.url, {"read": "device", "step": step})
    assert (answer.status_code in (400, 409), game.device) == (True, (0, False))
