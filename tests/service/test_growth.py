"""What a page or an action costs does not grow with the games that someone has."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import lifecycle
from games.actions import sharing
from games.models import Outage, Seat, Share, Table
from games.models.uptime import Cause
from games.pages import game_list
from notifications.models import Notice
from tests.guards.world import Caller
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def queries(act):
    with CaptureQueriesContext(connection) as made:
        act()
    return len(made)


def start(person, *, awaited=True, **room):
    """A game that waits for the person, or else for the other player."""
    game = Game([person, make_person("Ben")], **room)
    if (game.people[0] == person) != awaited:
        game.people.reverse()
        for seat, holder in enumerate(game.people):
            Seat.objects.filter(table=game.id, number=seat).update(person=holder)
    return game


def finish(person, count, **room):
    games = [start(person, **room) for _ in range(count)]
    for game in games:
        game.move(1, "forfeit")
    return games


@pytest.mark.parametrize("page", ["/", "{table}", "{table}next/", "/profile/", "/api/tables"])
def test_a_page_makes_the_same_queries_with_more_games(page):
    ada = make_person()
    reader, address = Caller(ada), page.format(table=start(ada).url)
    counts = []
    for more in 1, 4:
        finish(ada, more)
        for _ in range(more):
            start(ada)
        assert reader.ask("GET", address).status_code in (200, 302)
        counts.append(queries(lambda: reader.ask("GET", address)))
    assert counts[0] == counts[1]


def test_a_table_counts_the_other_games_that_wait_and_opens_none(monkeypatch):
    ada = make_person()
    here, *_others = [start(ada, awaited=awaited) for awaited in (True, True, False, True)]
    opened, load_engine = set(), Table.load_engine

    def noting(table, *arguments):
        opened.add(table.pk)
        return load_engine(table, *arguments)

    monkeypatch.setattr(Table, "load_engine", noting)
    assert "(2 waiting)" in client_for(ada).get(here.url).text
    assert opened == {here.id}


def test_home_shows_a_page_of_games_with_the_most_urgent_first(monkeypatch):
    monkeypatch.setattr(game_list, "PAGE", 2)
    ada = make_person()
    soon, last, later = [start(ada, turn_hours=hours) for hours in (8, 48, 24)]
    idle, client = start(ada, awaited=False), client_for(ada)

    def listed(page):
        return [[card.url for card in page.context[part]] for part in ("waiting", "others")]

    first, second = client.get("/"), client.get("/?current=2")
    assert listed(first) == [[soon.url, later.url], []]
    assert listed(second) == [[last.url], [idle.url]]
    assert 'href="?current=2"' in first.text
    assert "(3) Your games" in second.text
    assert client.get(idle.url + "next/").url == soon.url


def test_after_an_outage_home_locks_only_the_games_that_it_shows(monkeypatch, later):
    monkeypatch.setattr(game_list, "PAGE", 2)
    ada = make_person()
    games = [start(ada, turn_hours=hours) for hours in (8, 24, 48)]
    before, hour = [game.view().deadline for game in games], timedelta(hours=1)
    later(hours=2, sweep=False)
    Outage.objects.create(start=timezone.now() - hour, end=timezone.now(), cause=Cause.DECLARED)
    shown = [card.deadline for card in client_for(ada).get("/").context["waiting"]]
    assert shown == [deadline + hour for deadline in before[:2]]
    assert games[2].view().deadline == before[2]


def test_running_games_add_no_queries_to_signing_in():
    def cost(games):
        guest = make_guest()
        for _ in range(games):
            start(guest, awaited=False)
        return queries(lambda: lifecycle.merge(guest, make_person()))

    assert cost(4) == cost(1)


@pytest.mark.parametrize(
    "act", [lifecycle.erase, lambda guest: lifecycle.merge(guest, make_person())]
)
def test_finished_games_add_no_queries_to_leaving_or_signing_in(act):
    few, many = make_guest(), make_guest()
    finish(few, 1)
    finish(many, 4)
    assert queries(lambda: act(few)) == queries(lambda: act(many))


def test_signing_in_brings_finished_games_along_in_their_order():
    guest, ada = make_guest(), make_person()
    finish(guest, 2)
    before = dict(Table.objects.values_list("pk", "changed_at"))
    lifecycle.merge(guest, ada)
    hers = Table.objects.filter(host=ada, seats__person=ada)
    assert dict(hers.values_list("pk", "changed_at")) == before


def test_leaving_takes_the_name_and_the_link_out_of_finished_games():
    zed = make_person("Zed")
    for game in finish(zed, 2, title="With Zed"):
        sharing.agree(game.id, zed)
    assert Notice.objects.filter(topic_title="With Zed").exclude(person=zed).exists()
    lifecycle.erase(zed)
    assert "Zed" not in str(list(Notice.objects.values()))
    assert Notice.objects.filter(topic_title="With Former player 1").exists()
    assert not Share.objects.exists()
