import pytest
from django.test import Client

from accounts import coins, lifecycle
from accounts.catalog import ITEMS
from accounts.errors import UserError
from accounts.models import Block
from games.actions import lobby, local, rematch, table_settings
from games.actions.cpus import seating
from games.models import Table
from games.table.terms import Mode
from notifications import topics
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.service.test_races import race
from tests.social.helpers import finish, spectator_at
from tests.support.local import MABEL, LocalGame, with_coins
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

OWN = {"id", "code", "watch_key", "seed", "host_id", "opened_by_id", "rematch_id", "_state"}
PROGRESS = {"version", "snapshot", "headlines", "status", "awaited", "lobby_until", "last_outage"}


def terms(table):
    return {
        name: value
        for name, value in vars(table).items()
        if name not in OWN | PROGRESS and not name.endswith("_at")
    }


def invited():
    return {one.person for one in Notice.objects.filter(key__endswith="invitation", is_open=True)}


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


def rematch_of(game):
    finish(game)
    again = rematch.rematch(game.id, game.people[0])
    return again, again.get_absolute_url(), [client_for(person) for person in game.people]


def test_a_late_friend_finds_their_seat_held(db):
    again, url, (host, late, *_rest) = rematch_of(game := Game(6))
    assert f'href="{url}"' in late.get("/").text
    assert host.get(url).text.count("Seat held") == 5
    for take in (
        lambda: lobby.join(again.pk, make_person("Zed")),
        lambda: seating.add(again.pk, game.people[0]),
    ):
        with pytest.raises(UserError, match="Every seat"):
            take()
    elsewhere = Client().post(f"/join/{again.code}/", {"name": game.people[1].name}).text
    assert "Seats are held for" in elsewhere
    assert "Yes, get my seat back" in elsewhere
    assert "Your seat is held" in late.get(url, follow=True).text
    assert late.post(late.get(url).url).url == url
    assert host.get(url).text.count("Seat held") == 4


@pytest.mark.parametrize("where", ["invite", "old table", "by watching"])
def test_declining_frees_the_seat_and_tells_the_host(game, where):
    again, url, (host, second, _third) = rematch_of(game)
    address = f"{game.url}rematch/" if where == "old table" else f"/join/{again.code}/"
    second.post(address, {"watch" if where == "by watching" else "decline": ""})
    assert invited() == {game.people[2]}
    assert "wants a rematch" not in second.get("/").text
    assert "You turned the rematch down" in second.get(game.url).text
    assert "Not playing this time" in host.get(url).text
    told = Notice.objects.filter(person=game.people[0]).latest("pk")
    assert told.title == f"{game.people[1].name} turned the rematch down"
    assert told.line == f"Waiting for {game.people[2].name} to answer."
    second.post(f"{game.url}rematch/")
    assert again.seats.count() == 2


def test_a_lobby_that_everyone_left_holds_nothing_and_promises_nothing(game):
    again, _url, (_host, second, _third) = rematch_of(game)
    lobby.leave(again.pk, game.people[0])
    assert invited() == set()
    assert "wants a rematch" not in second.get("/").text + second.get(game.url).text
    assert "Everyone left." in second.get(f"/join/{again.code}/").text


def test_only_the_host_releases_a_seat_and_then_anyone_can_have_it(db):
    again, url, (host, late, seated, *_rest) = rematch_of(game := Game(6))
    seated.post(f"{game.url}rematch/")
    release = {"do": f"release:{again.invitations.get(person=game.people[1]).pk}"}
    assert seated.post(f"{url}lobby/", release).status_code == 403
    host.post(f"{url}lobby/", release)
    assert "there is still room" in late.get("/").text
    lobby.join(again.pk, make_person("Zed"))
    assert "the table is full" in late.get("/").text


def test_the_host_starts_without_someone_only_knowingly(game):
    again, url, (host, second, late) = rematch_of(game)
    second.post(f"{game.url}rematch/")
    page = host.post(f"{url}lobby/", {"do": "start"}, follow=True).text
    assert f"Start without {game.people[2].name}" in page
    host.post(f"{url}lobby/", {"do": "start:without"})
    assert invited() == set()
    for address in "/", url, game.url:
        assert "The rematch began without you" in late.get(address, follow=True).text
    assert not again.watchers.exists()
    assert "began without you" in late.post(f"{game.url}rematch/", follow=True).text


def test_an_invitation_follows_a_guests_seat_to_their_account(db):
    finish(game := Game([host := make_person(), guest := make_guest()]))
    again = rematch.rematch(game.id, host)
    lifecycle.merge(guest, account := make_person("Gus"))
    assert "Your seat is held" in client_for(account).get("/").text
    lifecycle.erase(account)
    assert "Seat held" not in client_for(host).get(again.get_absolute_url()).text


def test_an_equipped_token_is_used_in_every_kind_of_rematch(db):
    def equip(person, token):
        coins.buy(with_coins(500, person), ITEMS[token])

    finish(game := Game(2))
    for person, token in zip(game.people, ["whale", "dragon"], strict=True):
        equip(person, token)
        assert rematch.rematch(game.id, person).seats.get(person=person).token == token
    for alone in LocalGame(1, MABEL), LocalGame(2):
        local.abandon(alone.id, alone.owner)
        equip(alone.owner, "whale")
        assert rematch.rematch(alone.id, alone.owner).seats.earliest("pk").token == "whale"
