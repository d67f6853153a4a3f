"""The chat as it reaches open pages."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.actions import broadcast, lobby
from games.actions.chat import audience, blocking, reading
from games.models import Bookmark, Message, Watcher
from games.sockets.chat_frames import NOTHING, ChatFrames, Reader
from games.sockets.table_sockets import NO_ACCESS
from tests.social.helpers import press, say, spectator_at, unread
from tests.support.people import client_for, make_person
from tests.support.sockets import ROLL
from tests.support.tables import Game, open_lobby
from tests.support.waiting import until


def news(socket):
    return socket.until(lambda frame: "chat" in frame)["chat"]


@pytest.fixture
def follow(dial):
    def following(game, person, chat, **query):
        socket = dial(game.url, person, greeted=False, chat=chat, **query)
        socket.first = news(socket)
        return socket

    return following


def test_each_page_gets_its_own_view_of_a_new_line_and_no_old_one(follow):
    game = Game(3)
    ada, ben, cy = game.people
    say(game.id, ben, "Earlier")
    author, reader = follow(game, ada, "open"), follow(game, spectator_at(game.id), "open")
    shut = follow(game, cy, "shut")
    assert "Earlier" in reader.first["lines"]
    say(game.id, ada, "<b>Hi</b>")
    own, read, badge = news(author), news(reader), news(shut)
    assert own["order"] == read["order"] == ["said-1", "said-2"]
    assert ("said mine" in own["lines"], "Mute, block" in own["lines"]) == (True, False)
    assert ("said mine" in read["lines"], "Mute, block" in read["lines"]) == (False, True)
    assert ("&lt;b&gt;Hi" in read["lines"], "Earlier" in read["lines"]) == (True, False)
    assert set(badge) == {"count", "bubble"}
    assert (">2<" in badge["count"], "&lt;b&gt;Hi" in badge["bubble"]) == (True, True)


@pytest.mark.parametrize("avoid", [blocking.set_muted, blocking.set_blocked])
def test_an_avoided_authors_words_never_reach_the_socket(follow, avoid):
    game = Game(3)
    ada, ben, cy = game.people
    opened, shut = follow(game, ada, "open"), follow(game, ada, "shut")
    other = follow(game, cy, "open")
    avoid(ada, ben, True)
    say(game.id, ben, "Turnip")
    assert "Turnip" in news(other)["lines"]
    say(game.id, cy, "Peace")
    assert news(opened)["order"] == ["said-2"]
    shut.send(do="chat", open=True)
    assert "Turnip" not in str(first := news(shut))
    assert first["order"] == ["said-2"]


def test_only_an_open_chat_is_marked_as_read(follow):
    game = Game(2)
    ada, ben = game.people
    socket = follow(game, ada, "shut")
    say(game.id, ben, "One")
    assert ">1<" in news(socket)["count"]
    socket.send(do="chat", open=True)
    assert news(socket)["count"] == ""
    say(game.id, ben, "Two")
    until(lambda: Bookmark.objects.filter(person=ada, number=2).exists())
    socket.send(do="chat", open=False, key="shut")
    socket.until(lambda frame: frame.get("answers") == "shut")
    say(game.id, ben, "Three")
    assert ">1<" in socket.until(lambda frame: frame.get("chat", {}).get("count"))["chat"]["count"]
    assert unread(game.id, ada) == 1


def test_a_ruling_takes_the_message_away_and_gives_its_reason(follow):
    game = Game(3)
    message = say(game.id, game.people[1], "Rude")
    opened, shut = follow(game, game.people[0], "open"), follow(game, game.people[2], "shut")
    press(client_for(make_person(is_staff=True)), message, "hide", "Be kind.")
    assert news(opened)["order"] == ["said-2"]
    notices = news(shut)
    assert ("Be kind." in notices["ruling"], notices["bubble"]) == (True, "")


def test_a_ping_makes_up_for_a_lost_broadcast(follow, monkeypatch):
    game = Game(2)
    socket = follow(game, game.people[0], "open", only="chat")
    monkeypatch.setattr(broadcast, "chat_changed", lambda table_id: None)
    first, _second = (say(game.id, game.people[1], text) for text in ("One", "Two"))
    socket.send(do="ping")
    assert news(socket)["order"] == ["said-1", "said-2"]
    first.delete()
    socket.send(do="ping")
    assert news(socket) == {"lines": "", "order": ["said-2"]}


def test_the_chats_own_page_gets_no_table_and_ends_with_its_access(follow):
    game = Game(2)
    socket = follow(game, fan := spectator_at(game.id), "open", only="chat")
    assert "only the chat" in socket.move(play=ROLL)["refusal"]
    game.move(0, "roll")
    lobby.stop_watching(game.id, fan)
    say(game.id, game.people[0], "Between us")
    assert (socket.close_code(), socket.regions) == (NO_ACCESS, {})


def test_a_socket_that_does_not_follow_the_chat_is_told_that_it_changed(dial):
    game = Game(2)
    socket = dial(game.url, game.people[0])
    say(game.id, game.people[1], "Hello")
    assert news(socket) is True


def test_opening_a_lobby_or_coming_back_to_it_makes_no_other_page_fetch(dial):
    table = open_lobby(2)
    first, second = (dial(table.get_absolute_url(), seat.person) for seat in table.seats.all())
    second.send(do="visit")
    second.answer()
    first.send(do="ping", key="next")
    assert first.next() == {"answers": "next"}


def frames_for(game, people, is_open=True):
    ids = [person.pk for person in people]
    seen = audience.Audience(game.id, ids, ids if is_open else [])
    frames = ChatFrames(game.id, seen)
    return seen, [frames.update(Reader(pk, "en", is_open), NOTHING) for pk in ids]


def test_a_crowd_takes_the_same_queries_as_a_few_and_shares_one_frame(game):
    def cost(fans):
        Watcher.objects.bulk_create(Watcher(table_id=game.id, person=fan) for fan in fans)
        blocking.set_muted(fans[0], game.people[1], True)
        with CaptureQueriesContext(connection) as queries:
            seen, updates = frames_for(game, fans)
            audience.mark_read(game.id, seen)
        assert len({id(text) for _shown, text in updates}) == 2
        assert Bookmark.objects.filter(person__in=fans, number=1).count() == len(fans)
        return len(queries)

    say(game.id, game.people[1], "Hello")
    assert cost([make_person() for _ in range(2)]) == cost([make_person() for _ in range(40)])


def test_the_socket_and_a_request_agree_when_a_muted_player_floods_the_chat(game):
    ada, ben, cy = game.people
    authors = [cy, ada] * 110 + [ben] * (audience.RECENT + 5) + [cy]
    Message.objects.bulk_create(
        Message(table_id=game.id, number=number, person=one, text="Hi", is_hidden=number % 50 == 0)
        for number, one in enumerate(authors, 1)
    )
    blocking.set_muted(ada, ben, True)
    reading.mark_read(game.id, cy.pk, 200)
    for person in (ada, ben, cy, spectator_at(game.id)):
        _seen, [(opened, _text)] = frames_for(game, [person])
        fetched = client_for(person).get(f"{game.url}chat/news/").json()
        _seen, [(shut, _text)] = frames_for(game, [person], is_open=False)
        assert shut.notices == {name: html.strip() for name, html in fetched.items()}
        page = client_for(person).get(f"{game.url}chat/").text
        assert list(opened.items) == re.findall(r'id="(said-[^"]+)"', page)
        assert len(opened.items) == 1 + reading.PAGE


def test_each_reader_gets_their_own_language(game, monkeypatch):
    monkeypatch.setattr(reading, "words_of", lambda *_: f"In {translation.get_language()}.")
    say(game.id, game.people[1], reaction="clap")
    pk = game.people[0].pk
    frames = ChatFrames(game.id, audience.Audience(game.id, [pk], [pk]))
    for language in ("en", "fr", "en"):
        assert f"In {language}." in frames.update(Reader(pk, language, True), NOTHING)[1]
