"""Two players at one table never go by names that look alike."""

import pytest
from django.test import Client

from accounts import guests, lifecycle
from accounts.lookalikes import skeleton
from games.actions import local, rematch, rooms
from games.actions.cpus import seating
from games.models.sql import seats_at
from games.rulesets.cpu.cast import CAST
from tests.api.client import ApiClient
from tests.social.helpers import finish, heard, say
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game, open_lobby

ALIKE = ["dan", "DAN", "D a n", "Dan.", "Dán", "D\u0430n", "D\u200ban", "Dan\u3164", "\uff24an"]
ALIKE += ["\u1d05\u1d00\u0274", "\U0001d403an", "\u0110an", "D\u0391\u039d"]


def names(table):
    return [seat.name for seat in sorted(seats_at(table), key=lambda seat: seat.pk)]


def test_which_names_look_alike():
    assert {skeleton(name) for name in ALIKE} == {skeleton("Dan")}
    assert (skeleton("Lily"), skeleton("Tom")) == (skeleton("L1Iy"), skeleton("T0rn"))
    unlike = ["Dan", "Don", "Dana", "Dan 2", "Дан", "丹", "唐", "🦊", "🦆", "?", "!"]
    assert len(set(map(skeleton, unlike))) == len(unlike)


def test_a_newcomer_with_a_players_name_is_asked_and_then_told_apart(db):
    table, browser = open_lobby([make_guest("Dan")]), Client()
    invite = f"/join/{table.code}/"
    assert "Was this you?" in browser.post(invite, {"name": "dan "}).text
    assert names(table) == ["Dan"]
    page = browser.post(invite, {"name": "dan ", "another": ""}, follow=True).text
    assert names(table) == ["Dan (Teapot)", "dan (Duck)"]
    assert "Dan (Teapot) starts the game" in page


def test_the_api_a_cpu_and_a_borrowed_mark_are_told_apart(db):
    cpu = CAST["mabel"].name
    table = open_lobby([make_person(cpu), make_person(f"{cpu} (CPU)")])
    seating.add(table.pk, table.host, "mabel")
    shown = ApiClient(make_person(cpu)).post("join", {"code": table.code}).json()["players"]
    marks = ["(Teapot)", "(CPU) (Duck)", "(CPU)", "(Bicycle)"]
    assert [player["name"] for player in shown] == [f"{cpu} {mark}" for mark in marks]


@pytest.mark.parametrize("how", ["rename", "merge"])
def test_a_name_taken_in_play_is_told_apart_and_stays_so_in_the_rematch(db, how):
    dan, gus = make_person("Dan"), make_guest()
    game = Game([dan, gus])
    if how == "rename":
        guests.set_name(twin := gus, "Dan")
    else:
        lifecycle.merge(gus, twin := make_person("Dan"))
    game.people = [seat.person for seat in seats_at(game.table)]
    say(game.id, twin, "Hello")
    assert heard(game.id, dan) == ["Hello"]
    for address in "/", game.url, f"{game.url}chat/":
        assert "Dan (Duck)" in client_for(dan).get(address).text
    finish(game)
    rematch.rematch(game.id, dan)
    assert names(rematch.rematch(game.id, twin)) == ["Dan (Teapot)", "Dan (Duck)"]


def test_players_on_one_device_are_told_apart(db):
    lineup = local.Lineup(players=[("Dan", "fox"), ("D\u0430n", "kite"), ("Eve", "duck")])
    table = local.start(make_guest(), rooms.Room(), lineup)
    assert names(table) == ["Dan (Fox)", "D\u0430n (Kite)", "Eve"]
