import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.errors import UserError
from games.actions import lobby
from games.actions.chat import writing
from games.models import Message
from tests.api.client import ApiClient
from tests.service.test_races import race
from tests.social.helpers import heard, say, spectator_at, unread
from tests.support.people import client_for, make_person
from tests.support.tables import Game, open_lobby


def fill(game, count):
    Message.objects.bulk_create(
        Message(table_id=game.id, number=number, person=game.people[1], text=f"Line {number}.")
        for number in range(1, count + 1)
    )


def test_a_plain_post_is_read_by_players_and_spectators_as_text(game):
    answer = client_for(game.people[0]).post(f"{game.url}chat/", {"text": " <i>Hi</i>\n all "})
    assert answer.status_code == 302
    for reader in (game.people[1], spectator_at(game.id)):
        assert "&lt;i&gt;Hi&lt;/i&gt; all" in client_for(reader).get(f"{game.url}chat/").text


def test_spectators_cannot_write_and_strangers_cannot_read(game, client):
    say(game.id, game.people[0], "Between us")
    watching = client_for(spectator_at(game.id))
    assert watching.post(f"{game.url}chat/", {"text": "Boo"}).status_code == 403
    for browser in (client, client_for(make_person()), client_for(make_person(is_staff=True))):
        for path in ("chat/", "chat/news/?open", "settings/", f"players/{game.people[0].pk}/"):
            assert browser.get(game.url + path).status_code in (302, 404)
    assert Message.objects.count() == 1


def test_those_who_are_out_write_and_a_pause_stops_nobody(game):
    game.move(2, "forfeit")
    game.move(0, "pause")
    game.move(1, "pause")
    say(game.id, game.people[2], reaction="clap")
    say(game.id, game.people[0], "Back on Monday")
    assert game.table.status == "paused"
    assert heard(game.id, game.people[1]) == ["Well played", "Back on Monday"]


def test_lobby_talk_keeps_its_authors_when_one_leaves_and_seats_are_drawn(db):
    table = open_lobby(3)
    people = [seat.person for seat in table.seats.all()]
    for person in people:
        say(table.pk, person, f"I am {person.name}")
    lobby.leave(table.pk, people[1])
    lobby.start(table.pk, people[0])
    api = ApiClient(people[0])
    seats = {one["name"]: one["seat"] for one in api.get(f"tables/{table.pk}").json()["players"]}
    said = api.get(f"tables/{table.pk}/chat").json()["messages"]
    assert [(one["text"], one["name"], one["seat"]) for one in said] == [
        (f"I am {person.name}", person.name, seats.get(person.name)) for person in people
    ]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"text": "x" * 501}, "at most 500 characters"),
        ({"text": "a\0b"}, "hidden control character"),
        ({"text": "\u200b "}, "Type a message"),
        ({"reaction": "moderator_ban"}, "The reactions are: clap"),
        ({"reaction": "clap", "text": "Both"}, "Type a message"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(game, fields, why):
    page = client_for(game.people[0]).post(f"{game.url}chat/", fields)
    assert (page.status_code, why in page.text) == (400, True)
    assert f'value="{fields.get("text", "")}"' in page.text
    answer = ApiClient(game.people[0]).post(f"tables/{game.id}/chat", fields)
    assert (answer.status_code, why in answer.json()["message"]) == (400, True)
    assert not Message.objects.exists()


def test_the_rate_is_stated_when_it_is_reached(game, later):
    for number in range(writing.PER_MINUTE):
        say(game.id, game.people[0], str(number))
    with pytest.raises(UserError) as refusal:
        say(game.id, game.people[0], "More")
    assert "30 messages a minute" in refusal.value.message
    say(game.id, game.people[1], "Slow down")


def test_a_double_tap_counts_once(game, later):
    first, second = (say(game.id, game.people[0], reaction="laugh") for _tap in range(2))
    later(seconds=3)
    assert first == second != say(game.id, game.people[0], reaction="laugh")


def test_unread_counts_what_others_said_since_the_chat_was_last_open(game):
    me, other, _third = game.people
    browser = client_for(me)
    for person, text in ((other, "One"), (me, "Two"), (other, "Three")):
        say(game.id, person, text)
    browser.get(game.url)
    browser.get(f"{game.url}chat/news/")
    assert unread(game.id, me) == 2
    browser.get(f"{game.url}chat/news/?open")
    say(game.id, other, "Four")
    browser.get(f"{game.url}chat/?before=2")
    assert unread(game.id, me) == 1


def test_a_long_chat_is_read_in_pages(game):
    fill(game, 120)
    api, numbers, more = ApiClient(game.people[0]), [0], True
    while more:
        page = api.get(f"tables/{game.id}/chat?after={numbers[-1]}").json()
        numbers, more = numbers + [one["number"] for one in page["messages"]], page["more"]
    assert numbers == list(range(121))
    browser = client_for(game.people[0])
    assert "?before=71" in browser.get(f"{game.url}chat/").text
    earlier = browser.get(f"{game.url}chat/?before=71").text
    assert ("Line 70." in earlier, "Line 71." in earlier) == (True, False)


def test_chat_and_moves_never_touch_each_other(game):
    before = vars(game.table) | {"_state": None}
    say(game.id, game.people[0], "Hello")
    assert vars(game.table) | {"_state": None} == before
    with CaptureQueriesContext(connection) as queries:
        game.move(0, "roll")
    assert not [q for q in queries if "games_message" in q["sql"] or "games_chat" in q["sql"]]


def test_a_seat_with_no_person_can_speak_a_stock_line(game):
    seat = game.table.seats.first()
    writing.announce(game.id, "deal", seat, kind=Message.Kind.PLAYER)
    (said,) = ApiClient(game.people[1]).get(f"tables/{game.id}/chat").json()["messages"]
    assert (said["seat"], said["name"], said["text"]) == (0, seat.name, "Let’s make a deal")


@pytest.mark.django_db(transaction=True)
def test_messages_sent_at_once_are_numbered_in_turn():
    game = Game()
    sent = race(*(lambda one=one: say(game.id, one, "First!") for one in game.people))
    assert sorted(message.number for message in sent) == [1, 2, 3]
