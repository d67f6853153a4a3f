"""Making a link to a seat, and who can take it."""

from datetime import timedelta

import pytest
from django.core import serializers
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from accounts.errors import UserError
from accounts.models import Block, Person
from games.actions import lobby, seat_links
from games.models import Receipt, Seat
from games.table.terms import Mode
from tests.api.client import ApiClient
from tests.seats.helpers import give
from tests.support.local import MABEL, LocalGame
from tests.support.people import client_for, make_guest, make_person, who
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def holders(game):
    return [seat.person for seat in game.table.seats.all()]


@pytest.mark.parametrize("key", ["rent_party", "landlords"])
def test_a_friend_takes_the_seat_with_only_a_name(key):
    game = Game(3, game=key)
    old, leaver, friend = game.people[0], client_for(game.people[0]), Client()
    sheet = leaver.get(f"{game.url}?sheet=leave").text
    for way in "Give my seat to a friend", "Leave it to a stand-in", "Forfeit and leave":
        assert way in sheet
    path = f"/seat/{seat_links.make(game.id, old).code}/"
    assert path in leaver.post(f"{game.url}seat/", follow=True).text
    assert "See the link to my seat" in leaver.get(f"{game.url}?sheet=leave").text

    for scanner in Client().head, Client().get, friend.get:
        assert scanner(path).status_code == 200
    assert (holders(game), Person.objects.count()) == (game.people, 3)

    assert "Was this you?" in friend.post(path, {"name": game.people[1].name.lower()}).text
    assert client_for(game.people[1]).post(path).url == game.url
    assert (holders(game), Person.objects.count()) == (game.people, 3)

    assert "Add your email" in friend.post(path, {"name": "Zoe"}, follow=True).text
    assert holders(game)[0] == who(friend)
    assert f"You have {old.name}’s seat" in friend.get(game.url).text
    assert friend.post(path, follow=True).redirect_chain[-1][0] == game.url
    assert Client().post(path, {"name": "Late"}).status_code == 410
    assert Person.objects.count() == 4

    assert "Your seat has passed on" in leaver.get("/").text
    for old_link in game.url, path:
        assert "Zoe plays your old seat now" in leaver.get(old_link, follow=True).text
    game.people[0] = who(friend)
    for seat in range(3):
        game.move(seat, "call_it_a_day")
    assert "The game is over." in leaver.get("/").text


@pytest.mark.parametrize(
    ("email", "mode", "is_asked"), [("", "days", True), ("", "live", False), (None, "days", False)]
)
def test_a_guest_who_gets_no_lobby_is_asked_how_to_be_reached(email, mode, is_asked):
    game, room = Game(2, mode=Mode(mode)), open_lobby(1, mode=Mode(mode), start_at_players=2)
    client = client_for(make_person("Zoe", email))
    for path in f"/seat/{seat_links.make(game.id, game.people[0]).code}/", f"/join/{room.code}/":
        assert client.post(path).url.endswith("/seated/") == is_asked


def test_a_stand_in_can_play_until_the_link_is_taken():
    game = Game(3)
    leaver, page = client_for(game.people[0]), f"{game.url}seat/"
    assert "Let a stand-in play until then" in leaver.post(page, follow=True).text
    assert "which still works" in leaver.get(f"{game.url}?sheet=leave").text
    code = seat_links.make(game.id, game.people[0]).code
    game.move(0, "leave_to_stand_in")
    assert "Until then, a stand-in plays it." in leaver.get(page).text
    hiker = make_person("Hal", away_until=timezone.now() + timedelta(days=3))
    assert "a stand-in has your seat until then" in client_for(hiker).get(f"/seat/{code}/").text
    seat_links.take(code, make_person("Zoe"))
    assert not game.view().stand_ins


def test_the_api_gives_one_code_stores_none_and_takes_it_as_pasted():
    game = Game(2)
    bot, path = ApiClient(game.people[1]), f"tables/{game.id}/seat-link"
    link = bot.post(path, key="once").json()
    assert bot.post(path, key="once").json()["code"] == link["code"]
    stored = serializers.serialize("json", [*Seat.objects.all(), *Receipt.objects.all()])
    assert link["code"].partition("-")[2] not in stored
    assert Client().get("/join/", {"code": link["url"]}).url == f"/seat/{link['code']}/"
    view = ApiClient(make_person()).post("join", {"code": f" {link['url'].upper()} "}).json()
    assert (view["id"], view["seat"]) == (str(game.id), 1)
    assert ApiClient(make_person()).post("join", {"code": link["code"]}).status_code == 404
    assert bot.get(f"tables/{game.id}").status_code == 404


@pytest.mark.parametrize(
    "end",
    [
        lambda game, later: ApiClient(game.people[1]).post(
            f"tables/{game.id}/seat-link", method="DELETE"
        ),
        lambda game, later: client_for(game.people[1]).post(f"{game.url}seat/", {"withdraw": ""}),
        lambda game, later: lifecycle.sign_out_everywhere(game.people[1]),
        lambda game, later: lifecycle.bar(game.people[1], None, "Spam"),
        lambda game, later: lifecycle.erase(game.people[1]),
        lambda game, later: game.move(1, "forfeit"),
        lambda game, later: [game.move(seat, "call_it_a_day") for seat in range(3)],
        lambda game, later: ([game.move(seat, "pause") for seat in range(3)], later(days=7)),
    ],
    ids=["api", "page", "signed out", "banned", "deleted", "out", "over", "a week"],
)
def test_a_link_ends(end, later):
    game = Game(3)
    code = seat_links.make(game.id, game.people[1]).code
    end(game, later)
    with pytest.raises(UserError, match="no longer works"):
        seat_links.take(code, make_person())


def test_a_withdrawn_link_stays_dead_and_a_guess_gets_nothing():
    game = Game(2)
    first = seat_links.make(game.id, game.people[0]).code
    seat_links.withdraw(game.id, game.people[0])
    seat_links.make(game.id, game.people[0])
    for code in first, f"{first.partition('-')[0]}-{'0' * 32}", f"{'9' * 18}-{'0' * 32}", "x":
        assert Client().post(f"/seat/{code}/", {"name": "Eve"}).status_code == 410


def test_nobody_who_has_sat_there_or_is_blocked_can_take_it_but_a_spectator_can():
    game = Game(4)
    former, blocked, fan = give(game, 3), make_person("Eve"), make_person("Fan")
    game.move(2, "forfeit")
    Block.objects.create(blocker=game.people[1], blocked=blocked)
    lobby.watch(game.id, fan)
    code = seat_links.make(game.id, game.people[0]).code
    for person in former, *game.people[1:], blocked:
        with pytest.raises(UserError, match=r"already sat|cannot join"):
            seat_links.take(code, person)
    seat_links.take(code, game.people[0])
    seat_links.take(code, fan)
    assert (holders(game)[0], game.table.watchers.count()) == (fan, 0)


def test_some_tables_give_no_link():
    season, solo, waiting = Game(2, seat_links=False), LocalGame(cpus=MABEL), open_lobby(2)
    for table_id, person in (
        (season.id, season.people[0]),
        (solo.id, solo.owner),
        (waiting.pk, waiting.host),
    ):
        assert ApiClient(person).post(f"tables/{table_id}/seat-link").status_code == 409
    assert "to a friend" not in client_for(season.people[0]).get(f"{season.url}?sheet=leave").text


def test_a_seat_cannot_be_passed_around_for_ever():
    game = Game(2)
    for _ in range(seat_links.MOST_HAND_OVERS):
        give(game, 0)
    with pytest.raises(UserError, match="times at most"):
        give(game, 0)


@pytest.mark.parametrize("preset", ["official", "tournament"])
@pytest.mark.parametrize("first_seat", ["kept", "given away"])
@pytest.mark.parametrize("guest_came", ["first", "second"])
def test_signing_in_is_no_way_to_a_second_seat(preset, first_seat, guest_came):
    guest, account = make_guest(), make_person("Gustav")
    first, second = (guest, account) if guest_came == "first" else (account, guest)
    game = Game([first, make_person("Ben"), make_person("Cleo")], preset=preset)
    own = game.people.index(first)
    other = (own + 1) % 3
    give(game, other, second)
    if first_seat == "given away":
        give(game, own)
    lifecycle.merge(guest, account)
    assert [seat.number for seat in account.seats.all()] == ([own] if first_seat == "kept" else [])
    view = game.view()
    assert other in (view.stand_ins if preset == "official" else view.forfeited)
    with pytest.raises(UserError, match="already sat"):
        give(game, (own + 2) % 3, account)
