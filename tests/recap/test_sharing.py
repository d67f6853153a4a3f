import pytest
from django.test import Client

from games.actions import lobby, local, people, rooms, sharing
from games.models.sql import seats_at
from games.rulesets.cpu.cast import CAST
from tests.recap.played import Played
from tests.support.people import client_for, make_person

pytestmark = pytest.mark.django_db


def answer(game, seat, do):
    return client_for(game.people[seat]).post(f"{game.url}share/", {"do": do})


def link(game):
    return sharing.consent(game.id, [seat.person_id for seat in seats_at(game.table)]).url


def shared(game):
    for seat in range(len(game.people)):
        assert link(game) is None
        answer(game, seat, "agree")
    return link(game)


def statuses(url):
    return {Client().get(url + path).status_code for path in ("", "replay/2/")}


def test_the_link_works_only_while_everyone_agrees():
    game = Played().play(20).finish()
    first = shared(game)
    assert statuses(first) == {200}
    assert first in game.get("share/", 2).text
    answer(game, 1, "withdraw")
    assert statuses(first) == {404}
    assert f"Waiting for {game.people[1].name} to agree" in game.get("").text
    answer(game, 1, "agree")
    assert (statuses(first), statuses(link(game))) == ({404}, {200})


def test_it_shows_nothing_typed_but_names_and_no_way_in():
    game = Played(title="Hush hush")
    game.move(1, "offer", to=2, give={"cash": 1234}, note="for the llama")
    game.move(0, "pause", note="dentist")
    table = game.finish().table
    url = shared(game)
    paths = ["", "replay/2/?sheet=offer&id=1", "replay/3/?sheet=menu"]
    responses = [client_for(game.people[1]).get(url + path) for path in paths]
    for response in responses:
        assert game.people[0].name in response.text
        assert "no-store" in response["Cache-Control"]
        assert response["X-Robots-Tag"] == "noindex"
        for secret in "Hush", "llama", "dentist", "1,234", str(game.id), table.watch_key:
            assert secret not in response.text


def test_a_deleted_account_ends_the_link_and_the_rest_can_share_again():
    game = Played().play(10).finish()
    first, leaver = shared(game), game.people.pop()
    people.erase(leaver)
    assert statuses(first) == {404}
    page = Client().get(shared(game)).text
    assert "Former player 3" in page
    assert leaver.name not in page


def test_cpus_have_no_say_and_one_device_has_one():
    owner = make_person()
    lineup = local.Lineup(players=[("Al", ""), ("Bea", "")], cpus=[(next(iter(CAST)), "easy")])
    table = local.start(owner, rooms.Room(), lineup)
    local.abandon(table.pk, owner)
    sharing.agree(table.pk, owner)
    assert statuses(
        sharing.consent(table.pk, [seat.person_id for seat in seats_at(table)]).url
    ) == {200}


def test_only_players_share_and_only_at_the_end():
    game = Played()
    assert answer(game, 0, "agree").status_code == 409
    assert answer(game, 0, "maybe").status_code == 400
    url = shared(game.finish())
    game.people.append(make_person("Wanda"))
    lobby.watch(game.id, game.people[-1])
    assert answer(game, -1, "withdraw").status_code == 403
    assert url not in game.get("share/", -1).text
    assert statuses(url) == {200}
