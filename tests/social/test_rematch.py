import pytest

from accounts.models import Block
from games.actions import lobby, rematch, table_settings
from games.models import Table
from games.table.terms import Mode
from notifications import topics
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.service.test_races import race
from tests.social.helpers import finish, spectator_at
from tests.support.people import client_for
from tests.support.tables import Game

OWN = {"id", "code", "watch_key", "seed", "host_id", "opened_by_id", "rematch_id", "_state"}
PROGRESS = {"version", "snapshot", "status", "awaited", "lobby_until", "last_outage"}


def terms(table):
    return {
        name: value
        for name, value in vars(table).items()
        if name not in OWN | PROGRESS and not name.endswith("_at")
    }


def invited():
    return {one.person for one in Notice.objects.filter(key__endswith="rematch", is_open=True)}


@pytest.mark.parametrize(
    "room",
    [
        {"preset": "quick", "rules": {"round_limit": None, "salary": 350}, "turn_hours": 8},
        {"preset": "classic_family", "rules": {"piggy_bank": False}, "grace": True},
        {"rules": {"minute_limit": 3 * 24 * 60}, "orders": False},
        {"preset": "tournament", "mode": Mode.LIVE},
        {"mode": Mode.LIVE, "rules": {"sealed_bids": True, "minute_limit": 45}},
    ],
)
def test_a_rematch_has_the_same_terms_and_new_dice(db, room):
    finish(game := Game(2, **room))
    again = Table.objects.get(pk=rematch.rematch(game.id, game.people[1]).pk)
    assert terms(again) == terms(game.table)
    assert (again.status, again.host) == ("lobby", game.people[1])
    assert again.seed != game.table.seed


def test_the_others_are_nudged_until_they_join_with_their_old_tokens(game):
    finish(game)
    first, second, third = game.people
    again = rematch.rematch(game.id, first)
    assert invited() == {second, third}
    assert client_for(second).post(f"{game.url}rematch/").url == again.get_absolute_url()
    assert invited() == {third}
    assert ApiClient(third).post(f"tables/{game.id}/rematch").json()["id"] == str(again.pk)
    pieces = [set(table.seats.values_list("person", "token")) for table in (again, game.table)]
    assert pieces[0] == pieces[1]


def test_a_block_either_way_stops_the_nudge(game):
    finish(game)
    first, second, third = game.people
    Block.objects.create(blocker=first, blocked=second)
    Block.objects.create(blocker=third, blocked=first)
    rematch.rematch(game.id, first)
    assert invited() == set()
    assert "cannot join" in client_for(second).post(f"{game.url}rematch/", follow=True).text


def test_only_a_player_of_a_finished_game_can_ask(game):
    assert ApiClient(game.people[0]).post(f"tables/{game.id}/rematch").status_code == 409
    finish(game)
    assert ApiClient(spectator_at(game.id)).post(f"tables/{game.id}/rematch").status_code == 403
    assert Table.objects.count() == 1


def test_an_abandoned_lobby_makes_way_and_a_latecomer_watches(game):
    finish(game)
    first, second, third = game.people
    abandoned = rematch.rematch(game.id, first)
    lobby.leave(abandoned.pk, first)
    again = rematch.rematch(game.id, second)
    assert abandoned != again == rematch.rematch(game.id, first)
    lobby.start(again.pk, second)
    assert rematch.rematch(game.id, third).watchers.get().person == third


def test_the_groups_channel_comes_along(game):
    table_settings.set_webhook(game.id, game.people[0], "https://discord.com/api/webhooks/1/abc")
    finish(game)
    again = rematch.rematch(game.id, game.people[1])
    assert (again.tells_group, topics.webhook_for(str(again.pk)).service) == (True, "Discord")


@pytest.mark.django_db(transaction=True)
def test_those_who_tap_at_once_get_the_same_room():
    finish(game := Game())
    (again,) = set(race(*(lambda one=one: rematch.rematch(game.id, one) for one in game.people)))
    assert (Table.objects.count(), again.seats.count()) == (2, 3)
