from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import links, tokens
from accounts.models import Person
from accounts.throttle import Limit
from games import tasks
from games.actions import leftovers, lobby, lobby_clock, moderation, rooms
from games.actions.locking import lock_table
from games.models import Report, Share, Table
from tests.support.local import MABEL, LocalGame
from tests.support.people import client_for, make_guest, make_person, who
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


@pytest.fixture
def tidy_after(later):
    def run(days):
        later(days=days, sweep=False)
        tasks.tidy()

    return run


def test_a_guest_with_no_way_in_goes_with_their_games_after_sixty_days(tidy_after):
    game = LocalGame(cpus=MABEL)
    open_lobby([game.owner])
    tidy_after(0)
    tidy_after(59)
    assert (Person.objects.count(), Table.objects.count()) == (1, 2)
    tidy_after(2)
    tidy_after(0)
    assert (Person.objects.count(), Table.objects.count()) == (0, 0)


def test_any_way_back_keeps_a_guest_and_their_game(tidy_after):
    moderator = make_person(is_staff=True)
    ways = [
        lambda game: client_for(game.owner),
        lambda game: links.private_link(game.owner),
        lambda game: tokens.issue(game.owner, "Script"),
        lambda game: Person.objects.filter(pk=game.owner.pk).update(unconfirmed_email="g@x.org"),
        lambda game: moderation.rescue(moderation.Ruling(moderator, "Lost"), game.owner),
        lambda game: Share.objects.create(table=game.table, agreed=[0]),
        lambda game: Game([game.owner, make_person()]),
        lambda game: Report.objects.create(table=open_lobby(1), accused=game.owner),
    ]
    games = [LocalGame(cpus=MABEL) for _way in ways]
    tidy_after(0)
    for way, game in zip(ways, games, strict=True):
        way(game)
    tidy_after(61)
    tidy_after(61)
    assert [game.table.host for game in games] == [game.owner for game in games]


def test_only_a_closed_lobby_that_nobody_can_open_goes(tidy_after):
    empty, watched, hosted = open_lobby(1), open_lobby(1), open_lobby(1)
    lobby.watch(watched.pk, make_person())
    for table in empty, watched:
        lobby.leave(table.pk, table.host)
    with lock_table(hosted.pk) as locked:
        lobby_clock.close(locked.table, locked.seats)
    tidy_after(8)
    assert set(Table.objects.all()) == {watched, hosted}


def test_a_clock_that_is_weeks_ahead_for_a_moment_signs_nobody_out(tidy_after, time_machine):
    game = LocalGame(cpus=MABEL)
    client = client_for(game.owner)
    tidy_after(360)
    tidy_after(42)
    time_machine.shift(timedelta(days=-42))
    assert who(client) == game.table.host == game.owner
    tidy_after(66)
    assert not Session.objects.exists()


def test_one_run_removes_one_batch(tidy_after, monkeypatch):
    for _ in range(3):
        make_guest()
    tidy_after(0)
    monkeypatch.setattr(leftovers, "BATCH", 2)
    tidy_after(61)
    assert Person.objects.count() == 1


def test_new_guests_do_not_get_round_the_limit_on_new_games(monkeypatch):
    monkeypatch.setattr(rooms, "NEW_ROOMS_BY_CALLER", [Limit("2/hour", "test-rooms")])
    form = {"name": "Gus", "pace": "24", "preset": "quick"}
    assert [Client().post("/new/", form).status_code for _ in range(3)] == [302, 302, 429]
    assert Person.objects.count() == 2
