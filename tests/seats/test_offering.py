"""The remaining players offer an abandoned seat to a newcomer."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.errors import UserError
from games.actions import away, rebuild, seat_links
from tests.api.client import ApiClient
from tests.guards.world import ticket_of
from tests.seats.helpers import told
from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def abandoned(**room):
    game = Game(3, **room)
    game.move(2, "leave_to_stand_in")
    return game


def offer(game, by):
    return ApiClient(game.people[by]).post(
        f"tables/{game.id}/moves", {"move": "offer_seat", "seat": 2}
    )


def link(game, by=0):
    return ApiClient(game.people[by]).post(f"tables/{game.id}/seat-link", {"seat": 2})


@pytest.mark.parametrize("key", ["rent_party", "landlords"])
def test_it_takes_everyone_and_then_each_has_the_link(key):
    game = abandoned(game=key)
    asker, other = client_for(game.people[0]), client_for(game.people[1])
    leaver, own_sheet = client_for(game.people[2]), "player" if key == "landlords" else "deeds"
    for sheet in "menu", own_sheet:
        assert "sheet=offer_seat&amp;seat=2" in asker.get(f"{game.url}?sheet={sheet}&seat=2").text
    assert "Ask everyone" in asker.get(f"{game.url}?sheet=offer_seat&seat=2").text
    assert offer(game, 0).json()["vote"]["seat"] == 2
    assert link(game).status_code == 409
    assert "Agree to offer it" in other.get(game.url).text
    assert "The others may offer your seat" in leaver.get(game.url).text
    assert offer(game, 1).json()["offered_seats"] == [2]
    assert "The others are offering your seat to a newcomer" in told(game.people[2])
    for path in "/", game.url:
        assert "Your seat is open to a newcomer" in leaver.get(path).text

    assert "Invite a friend to" in other.get(f"{game.url}?sheet=menu").text
    code = link(game).json()["code"]
    assert code in other.get(f"{game.url}seat/?offered").text
    assert "This table needs a player" in Client().get(f"/seat/{code}/").text
    view = ApiClient(make_person("Zoe")).post("join", {"code": code}).json()
    assert (view["seat"], view["stand_ins"], view["offered_seats"]) == (2, [], [])
    assert told(game.people[2]) == ["Zoe took over your seat"]
    assert not any("open to a newcomer" in title for title in told(game.people[0]))
    assert rebuild.matches_log(game.table)


def test_an_emailed_link_can_agree():
    game = abandoned()
    offer(game, 0)
    agree = '[{"move":"offer_seat","seat":2}]'
    Client().post(ticket_of(game.people[1], game.id), {"play": agree})
    assert game.view().offered == [2]


@pytest.mark.parametrize("ending", ["come_back", "withdraw"])
def test_the_link_ends_for_good_with_the_offer(ending, later, dice):
    game = abandoned()
    offer(game, 0), offer(game, 1)
    code = link(game).json()["code"]
    if ending == "come_back":
        game.move(2, "come_back")
        game.move(2, "leave_to_stand_in")
    else:
        ApiClient(game.people[1]).post(
            f"tables/{game.id}/moves", {"move": "withdraw_seat", "seat": 2}
        )
    assert not any("offering" in title for title in told(game.people[2]))
    later(seconds=1)
    offer(game, 1), offer(game, 0)
    assert link(game).status_code == 200
    with pytest.raises(UserError, match="no longer works"):
        seat_links.take(code, make_person())


def test_coming_back_or_one_refusal_ends_the_vote():
    game = abandoned()
    offer(game, 0)
    game.move(1, "keep_playing")
    offer(game, 1)
    game.move(2, "come_back")
    assert (game.view().vote, game.view().offered) == (None, [])


def test_only_an_abandoned_seat_can_be_offered_and_not_in_a_season():
    played, on_holiday, season = Game(3), Game(3), abandoned(seat_links=False)
    away.go(on_holiday.people[2], timezone.now() + timedelta(days=3))
    for game in played, on_holiday, season:
        assert offer(game, 0).status_code == 409
        moves = ApiClient(game.people[0]).get(f"tables/{game.id}").json()["moves"]
        assert "offer_seat" not in [move["move"] for move in moves]
