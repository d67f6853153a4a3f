from datetime import timedelta

import pytest
from django.test import Client

from accounts.errors import UserError
from accounts.models import Block, Person
from games.actions import lobby
from games.codes import ALPHABET, read_code
from games.errors import Invalid
from games.models import Table
from tests.support.people import client_for, make_guest, make_person, sign_in, who
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db

ROOM = {"pace": "24", "preset": "official", "token": "fox"}


def names(table):
    return [seat.name for seat in table.seats.all()]


def act(person, table, do):
    return client_for(person).post(f"/t/{table.pk}/lobby/", {"do": do}, follow=True)


def test_the_form_makes_the_room_that_was_asked_for():
    rules = {"starting_bucks": " 1,200 ", "salary": "0", "minute_limit": "٣", "piggy_bank": "on"}
    answer = Client().post("/new/", ROOM | rules | {"name": " Ada ", "pace": "8", "grace": "on"})
    table = Table.objects.get()
    assert answer.url == table.get_absolute_url()
    assert (table.turn_hours, table.grace, names(table), table.seats.get().token) == (
        8,
        True,
        ["Ada"],
        "fox",
    )
    rules = table.house_rules
    assert (rules.starting_bucks, rules.salary, rules.minute_limit) == (1200, 0, 3 * 24 * 60)
    assert (rules.piggy_bank, rules.sealed_bids, rules.start_bonus) == (True, True, False)


@pytest.mark.parametrize(
    ("wrong", "says"),
    [
        ({"starting_bucks": "50"}, "100"),
        ({"starting_bucks": "1.50"}, "not a whole number"),
        ({"minute_limit": "400"}, "365 days"),
        ({"pace": "9"}, "one of the choices"),
        ({"title": "x" * 41}, "40"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(wrong, says):
    page = Client().post("/new/", ROOM | {"name": "Ada Byron"} | wrong).text
    assert says in page
    assert "Ada Byron" in page
    assert not Table.objects.exists()
    assert not Person.objects.exists()


def test_tournament_has_no_grace():
    assert not open_lobby(1, preset="tournament", grace=True).grace


@pytest.mark.parametrize(
    "typed",
    [
        "k7m4qx",
        " K7M-4QX ",
        "k7m – 4qx",
        "Ｋ７Ｍ４ＱＸ",
        "К7М4QХ",
        "https://a.org/join/K7M4QX/?s=1",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "K7M4QX"


def test_a_code_has_no_look_alikes_and_a_wrong_length_is_named():
    assert not set(ALPHABET) & set("0O1IL5S8BZVG")
    with pytest.raises(Invalid, match="6 letters"):
        read_code("K7M")


def test_codes_cannot_be_guessed_at_speed(later):
    table, client = open_lobby(1), Client()
    statuses = [client.get("/join/", {"code": "AAAAAA"}).status_code for _ in range(21)]
    assert statuses == [404] * 20 + [429]
    assert client.get(f"/join/{table.code}/").status_code == 429


def test_a_friend_sits_down_with_only_a_name_and_once():
    table, client = open_lobby(1), Client()
    for _ in range(2):
        client.post(
            f"/join/{table.code.lower()}/", {"name": "Ben", "token": "teapot", "nonce": "ab"}
        )
    seat = table.seats.last()
    assert (names(table), seat.token, seat.nonce, who(client).is_guest) == (
        ["Ada", "Ben"],
        "duck",
        "ab",
        True,
    )


def test_a_guest_keeps_their_seats_on_signing_in():
    guest, account = make_guest(), make_person("Gustav", "gus@example.org")
    game = Game([guest, make_person()])
    client = client_for(guest)
    sign_in(client, "gus@example.org")
    assert game.table.seats.filter(person=account).count() == 1
    assert game.table.host == account


def test_someone_seated_twice_by_signing_in_can_play_both_seats(dice):
    guest, account = make_guest(), make_person("Gustav", "gus@example.org")
    game = Game([guest, account])
    sign_in(client_for(guest), "gus@example.org")
    game.people = [account, account]
    dice((4, 6), (4, 6))
    game.move(0, "roll")
    game.move(1, "roll")
    assert game.view().game.at == [10, 10]


def test_with_guests_off_an_invite_asks_for_a_sign_in(settings):
    settings.GUESTS_ALLOWED = False
    table = open_lobby(1)
    assert "Sign in to join" in Client().post(f"/join/{table.code}/", {"name": "Ben"}).text
    assert names(table) == ["Ada"]
    assert Client().get("/new/").url.startswith("/sign-in/")


def test_by_invite_only_a_stranger_cannot_open_a_room(settings):
    settings.SIGNUP = "invite"
    assert Client().post("/new/", ROOM | {"name": "Eve"}).url.startswith("/sign-in/")
    assert not Person.objects.exists()


def test_a_seventh_player_can_only_watch():
    table = open_lobby(6)
    page = Client().post(f"/join/{table.code}/", {"name": "Gus"})
    assert (page.status_code, Person.objects.count()) == (409, 6)
    assert "Watch this game" in page.text


def test_only_the_host_starts_extends_or_removes():
    table = open_lobby(3)
    ben = table.seats.all()[1].person
    for do in ("start", "extend", f"remove:{table.seats.last().pk}"):
        assert act(ben, table, do).status_code == 403
    assert (Table.objects.get().status, len(names(table))) == ("lobby", 3)


def test_a_host_cannot_start_alone():
    table = open_lobby(1)
    assert "at least two" in act(table.host, table, "start").text


def test_someone_removed_or_blocked_cannot_join():
    table = open_lobby(3)
    removed, blocked = table.seats.all()[1], make_person("Eve")
    act(table.host, table, f"remove:{removed.pk}")
    Block.objects.create(blocker=table.seats.last().person, blocked=blocked)
    for person in (removed.person, blocked):
        for enter in (lobby.join, lobby.watch):
            with pytest.raises(UserError, match="cannot join"):
                enter(table.pk, person)
    assert [(seat.number, seat.name) for seat in table.seats.all()] == [(0, "Ada"), (1, "Cleo")]


def test_when_the_host_leaves_the_next_player_hosts():
    table = open_lobby(2)
    act(table.host, table, "leave")
    table.refresh_from_db()
    assert table.host.name == "Ben"
    act(table.host, table, "leave")
    assert Table.objects.get().status == "closed"


def test_a_lobby_closes_after_a_day_and_its_host_can_open_it_again(later):
    table = open_lobby(1)
    later(hours=23)
    act(table.host, table, "extend")
    later(hours=23)
    assert Table.objects.get().status == "lobby"
    later(hours=1)
    assert Client().post(f"/join/{table.code}/", {"name": "Ben"}).status_code == 410
    act(table.host, table, "extend")
    assert Client().post(f"/join/{table.code}/", {"name": "Ben"}).status_code == 302


@pytest.mark.parametrize("age", [timedelta(hours=1), timedelta(days=3)])
def test_an_old_invite_offers_the_seat_back(later, age):
    game = Game([make_person(email="ada@example.org"), make_person("Ben")])
    later(seconds=age.total_seconds(), sweep=False)
    client, invite = Client(), f"/join/{game.table.code}/"
    assert "Get my seat back" in client.get(invite).text
    assert client.get(sign_in(client, "ada@example.org", next=invite).url).url == game.url


def test_a_watch_link_never_gives_a_seat_or_the_code():
    table, client = open_lobby(2), Client()
    page = client.post(f"/watch/{table.watch_key}/", {"name": "Wes"}, follow=True).text
    assert (len(names(table)), table.watchers.count()) == (2, 1)
    assert table.code not in page


def test_the_lobby_says_what_will_not_work(settings):
    table = open_lobby([make_person(), make_guest()])
    settings.EMAIL_IS_PRINTED = False
    page = client_for(table.host).get(table.get_absolute_url()).text
    assert "only on this machine" in page
    assert page.count("No email or notifications yet") == 1
    settings.PUBLIC_URL_IS_LOCAL = False
    assert "only on this machine" not in client_for(table.host).get(table.get_absolute_url()).text


def test_the_first_player_is_drawn_at_random():
    ada, ben = make_person("Ada"), make_person("Ben")
    assert {Game([ada, ben]).people[0] for _ in range(24)} == {ada, ben}
