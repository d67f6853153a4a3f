"""An email's link opens one decision, in a browser that has never signed in."""

import json

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from games.models import Table
from notifications.models import Notice
from tests.support.people import client_for, who
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def notice(game, seat):
    return Notice.objects.still_true(timezone.now()).filter(person=game.people[seat]).latest("pk")


def link(game, seat):
    return notice(game, seat).mail_path


def press(game, seat, path, *moves, client=None):
    form = {"play": json.dumps(moves), "decision": game.view(seat).decision or ""}
    return (client or Client(enforce_csrf_checks=True)).post(path, form)


def test_a_whole_turn_is_played_with_no_sign_in(dice):
    game, client = Game(), Client()
    first = link(game, 0)
    assert "Roll the dice" in client.get(first).text
    dice((2, 4))
    second = press(game, 0, first, {"move": "roll"}, client=client).url
    assert "Buy Turnip Street for 100" in client.get(second).text
    assert "Done." in client.get(press(game, 0, second, {"move": "buy"}, client=client).url).text
    assert (game.view().game.owners[6], who(client)) == (0, None)
    assert [client.get(path).status_code for path in (first, second)] == [410, 410]


def test_a_get_changes_nothing():
    game = Game()
    before = (
        list(Table.objects.values()),
        list(game.table.seats.values()),
        list(Notice.objects.values()),
    )
    Client().get(link(game, 0))
    assert Client().get(notice(game, 0).action_path).status_code == 405
    assert (
        list(Table.objects.values()),
        list(game.table.seats.values()),
        list(Notice.objects.values()),
    ) == before


@pytest.mark.parametrize(
    "moves",
    [
        [{"move": "forfeit"}],
        [{"move": "offer", "to": 1, "give": {"cash": 1000}}],
        [{"move": "mortgage", "space": 5}],
        [{"move": "pause"}],
        [{"move": "roll"}, {"move": "forfeit"}],
    ],
)
def test_anything_else_needs_a_real_sign_in(moves):
    game = Game()
    game.rig(owners={5: 0})
    assert press(game, 0, link(game, 0), *moves).status_code == 403
    assert Client().post(link(game, 0), {"read": "pause"}).status_code == 400
    assert game.table.version == 1


def test_it_shows_no_secret_and_opens_no_private_sheet():
    game = Game()
    path = link(game, 0)
    game.move(1, "offer", to=0, give={"cash": 777})
    page = Client().get(path).text
    assert "777" not in page.replace(str(game.id), "").replace(path, "")
    assert game.table.watch_key not in page
    for sheet in ("offer", "menu", "orders", "chat"):
        assert Client().get(path, {"sheet": sheet}).url.startswith(game.url + "?")


def test_a_debt_can_be_settled_the_suggested_way_only(dice):
    game = Game()
    game.rig(cash={0: 100}, owners={1: 0, 5: 0, 39: 0})
    dice((1, 3))
    game.move(0, "roll")
    path = link(game, 0)
    assert "Raise 130 and pay 200" in Client().get(path).text
    assert press(game, 0, path, {"move": "mortgage", "space": 39}).status_code == 403
    press(game, 0, path, {"move": "mortgage", "space": 1}, {"move": "mortgage", "space": 5})
    assert game.view().game.cash[0] == 30


def test_a_sealed_bid_is_typed_in_and_a_mistake_keeps_the_link(dice):
    game = Game()
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    path, form = link(game, 1), {"read": "bid", "decision": game.view(1).decision}
    assert Client().post(path, form | {"bid-6": "9,000"}).status_code == 409
    Client().post(path, form | {"bid-6": "120"})
    assert game.view(1).game.auction.own_bids == {6: 120}


def test_a_vote_and_a_final_call_can_be_answered(later):
    game = Game(2)
    game.move(0, "pause")
    press(game, 1, link(game, 1), {"move": "pause"})
    game.move(0, "ready")
    later(days=14)
    game.move(0, "final_call")
    press(game, 1, link(game, 1), {"move": "ready"})
    assert game.table.status == "playing"


def test_it_ends_with_its_deadline_or_a_sign_out_everywhere(later, dice):
    game = Game()
    path = link(game, 0)
    dice((4, 6))
    later(hours=24)
    assert press(game, 0, path, {"move": "roll"}).status_code == 410
    path = link(game, 1)
    lifecycle.sign_out_everywhere(game.people[1])
    assert Client().get(path).status_code == 410


def test_its_owner_signed_in_goes_straight_to_the_table():
    game = Game()
    assert client_for(game.people[0]).get(link(game, 0)).url == game.url


def test_a_notifications_button_rolls_once(dice):
    game = Game()
    roll = notice(game, 0)
    dice((2, 4))
    client = Client(enforce_csrf_checks=True)
    assert roll.action_label == "Roll"
    assert "Turnip Street: buy for 100?" in client.post(roll.action_path).json()["message"]
    assert (client.post(roll.action_path).status_code, notice(game, 0).action_path) == (410, "")


def test_it_does_not_use_up_the_tip_on_building(client):
    game = Game()
    game.rig(owners={1: 0, 3: 0})
    assert 'data-tips="building"' in client_for(game.people[0]).get(game.url).text
    assert 'data-tips="building"' not in client.get(link(game, 0)).text
