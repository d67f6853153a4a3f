"""The table's socket, on a real server."""

import json
import threading
from urllib.parse import urlencode

import pytest
from django.db import DatabaseError, connection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.actions import broadcast, lobby, play
from games.actions.locking import lock_table
from games.models import Table, sql
from games.models.sql import seats_at
from games.pages.context import PageRequest
from games.pages.renderer import TableRenderer
from games.pages.rent_party import board
from games.sockets import consumer, threads
from games.sockets.frames import FrameBuilder
from games.sockets.table_sockets import NO_ACCESS, RECONNECT
from games.table.terms import Mode
from tests.pages import scenes
from tests.support.people import make_person
from tests.support.sockets import ROLL
from tests.support.tables import Game, open_lobby


def test_a_move_reaches_everyone_as_the_regions_that_changed(dial, dice):
    game = Game(3)
    mover, other = (dial(game.url, person) for person in game.people[:2])
    dice((2, 4))
    assert mover.move(play=ROLL, decision=game.view(0).decision) == {"answers": "a"}
    assert "Buy Turnip Street for 100" in mover.regions["dock"]
    frame = other.until(lambda frame: frame.get("version") == game.table.version)
    assert {"pieces", "middle", "log"} <= set(frame["regions"])
    assert not {"marks", "headline", "tools"} & set(frame["regions"])
    assert "landed on Turnip Street" in frame["news"][0]


def test_public_regions_are_drawn_once_for_all(dial, monkeypatch):
    game = scenes.crowded()
    sockets = [dial(game.url, person) for person in game.people[:4]]
    drawn, standing_on = [], board.standing_on
    monkeypatch.setattr(board, "standing_on", lambda view: drawn.append(1) or standing_on(view))
    sockets[0].move(play='[{"move":"mortgage","space":5}]')
    for socket in sockets:
        socket.send(do="ping")
        socket.answer()
        assert 'id="mark-5" data-motion="pop" data-value="0-0-1"' in socket.regions["marks"]
    assert len(drawn) == 1


def test_a_move_sent_again_on_a_new_socket_counts_once(dial):
    game = scenes.crowded()
    game.rig(houses={1: 1, 3: 2})
    for _ in range(2):
        answer = dial(game.url, game.people[0]).move(play='[{"move":"build","space":1}]')
        assert answer == {"answers": "a"}
    assert game.view().game.houses[1] == 2


def test_an_open_sheet_follows_the_game(dial):
    game = scenes.crowded()
    socket = dial(game.url, game.people[0])
    socket.send(do="look", sheet="sheet=space&at=23")
    socket.answer()
    assert "Mortgaged, no rent" not in socket.regions["sheet"]
    game.move(2, "mortgage", space=23)
    socket.until(lambda frame: "Mortgaged, no rent" in socket.regions["sheet"])


def test_a_ping_makes_up_for_a_lost_broadcast(dial, monkeypatch):
    game = Game(2)
    socket = dial(game.url, game.people[1])
    monkeypatch.setattr(broadcast, "tables_changed", lambda *change: None)
    game.move(0, "roll")
    socket.send(do="ping")
    assert socket.next()["version"] == game.table.version


def test_bad_messages_are_refused_and_the_socket_lives(dial):
    game = Game(2)
    socket, version = dial(game.url, game.people[1]), game.table.version
    for text, why in [
        ("nonsense", "could not be read"),
        (b"\xff\x00", "could not be read"),
        ("[" * 9000, "could not be read"),
        ('{"do":"look","sheet":"\\ud800"}', "could not be read"),
        ("x" * 16_001, "16000 characters at most"),
        (json.dumps({"do": "move", "fields": "a&" * 1001}), "too many fields"),
        (json.dumps({"do": "move", "fields": urlencode({"play": ROLL})}), "Not now"),
    ]:
        socket.line.send(text)
        assert why in socket.answer()["refusal"]
    assert game.table.version == version


def test_too_many_messages_are_refused(dial, monkeypatch):
    monkeypatch.setattr(consumer, "MESSAGES_A_SECOND", 2)
    game = Game(2)
    socket = dial(game.url, game.people[0])
    for _ in range(30):
        socket.send(do="look")
    refusal = socket.until(lambda frame: "refusal" in frame)
    assert refusal["error"] == "rate_limited"
    assert "Try again in 1 second" in refusal["refusal"]


def test_only_our_own_pages_may_connect(dial):
    game = Game(2)
    for origin in "https://elsewhere.example", "http://127.0.0.1:1", "null", "http://[", None:
        with pytest.raises(InvalidStatus):
            dial(game.url, game.people[0], origin)


def test_only_those_at_the_table_hear_anything(dial):
    game, fan = Game(2), make_person("Fan")
    for person in None, fan:
        socket = dial(game.url, person, greeted=False)
        assert (socket.close_code(), socket.regions) == (NO_ACCESS, {})
    lobby.watch(game.id, fan)
    socket = dial(game.url, fan)
    assert "you cannot play" in socket.move(play=ROLL)["refusal"]
    lobby.stop_watching(game.id, fan)
    assert socket.close_code() == NO_ACCESS


def test_being_cut_off_closes_the_socket(dial):
    game = Game(2)
    socket = dial(game.url, game.people[0])
    broadcast.person_cut_off(game.people[0].pk)
    assert socket.close_code() == RECONNECT


def test_a_lobby_hears_of_the_start(dial):
    table = open_lobby(2)
    socket = dial(table.get_absolute_url(), table.host)
    lobby.start(table.pk, table.host)
    assert socket.next()["version"] == Table.objects.get().version


def test_a_live_table_shows_who_is_connected(dial):
    game = Game(2, mode=Mode.LIVE)
    first = dial(game.url, game.people[0])
    assert first.regions["players"].count("not connected") == 1
    second = dial(game.url, game.people[1])
    first.until(lambda frame: "not connected" not in first.regions["players"])
    second.line.close()
    first.until(lambda frame: "not connected" in first.regions["players"])


def test_one_locked_table_delays_no_other(dial, monkeypatch):
    """With a real lock. SQLite has only one, so there the other table can be read, not played."""
    stuck, free = Game(2), Game(2)
    waiting, submit = threading.Event(), play.submit_batch
    monkeypatch.setattr(play, "submit_batch", lambda moves: waiting.set() or submit(moves))
    crowd = [dial(stuck.url, stuck.people[0]) for _ in range(threads.WRITER_THREADS + 1)]
    other = dial(free.url, free.people[0])
    fields = urlencode({"play": ROLL, "decision": stuck.view(0).decision})
    with lock_table(stuck.id):
        for socket in crowd:
            socket.send(do="move", key="a", fields=fields)
        assert waiting.wait(20)
        other.send(do="look", key="b", sheet="sheet=menu")
        assert other.answer() == {"answers": "b"}
        if connection.features.has_select_for_update:
            assert other.move(play=ROLL, decision=free.view(0).decision) == {"answers": "a"}
        assert stuck.table.version == 1
    assert [socket.answer() for socket in crowd] == [{"answers": "a"}] * len(crowd)


def send_roll(socket, game):
    fields = urlencode({"play": ROLL, "decision": game.view(0).decision})
    socket.send(do="move", key="a", fields=fields)


def test_moves_that_come_together_are_each_shown_at_their_own_table(dial):
    games = [Game(2) for _ in range(4)]
    sockets = [dial(game.url, game.people[0]) for game in games[:3]]
    sockets.append(dial(games[3].url, games[3].people[1]))
    for socket, game in zip(sockets, games, strict=True):
        send_roll(socket, game)
    assert ["refusal" in socket.answer() for socket in sockets] == [False, False, False, True]
    for socket, game in zip(sockets[:3], games, strict=False):
        assert game.table.events.filter(how="hand").count() == 1
        page = TableRenderer(game.table, seats_at(game.table)).regions(0, PageRequest())
        assert {name: socket.regions[name] for name in page} == page


def test_a_move_that_cannot_be_stored_is_shown_to_nobody(dial, dice, monkeypatch):
    game = Game(2)
    mover, other = (dial(game.url, person) for person in game.people)

    def store_nothing(tables):
        raise DatabaseError

    with monkeypatch.context() as patched:
        patched.setattr(sql, "update_progress", store_nothing)
        dice((4, 6), (4, 6))  # In its batch, and then alone.
        send_roll(mover, game)
        with pytest.raises(ConnectionClosed):
            mover.answer()
    assert game.table.version == 1
    dice((1, 2))
    game.move(0, "roll")
    frame = other.until(lambda frame: frame["version"] > 1)
    assert "rolled 3 and" in frame["news"][0]
    assert "rolled 10" not in other.regions["log"]


@pytest.mark.parametrize("fault", [ZeroDivisionError, StopIteration])
def test_a_table_that_cannot_be_drawn_says_so_and_recovers(dial, monkeypatch, fault):
    game = Game(2)
    socket = dial(game.url, game.people[0])

    def break_down(*arguments):
        raise fault

    with monkeypatch.context() as patched:
        patched.setattr(FrameBuilder, "update", break_down)
        patched.setattr(broadcast, "tables_changed", lambda *change: None)
        send_roll(socket, game)
        assert socket.answer()["error"] == "broken"
    socket.send(do="ping")
    assert socket.next()["version"] == game.table.version > 1
