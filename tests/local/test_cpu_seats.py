import pytest
from django.test import Client

from accounts import tokens
from accounts.errors import UserError
from games.actions import lobby, rebuild, rematch
from games.actions.access import get_access
from games.actions.chat import reading
from games.actions.cpus import seating
from games.models.sql import seats_at
from games.rulesets.registry import RULESETS
from games.table.state import Status
from notifications.models import Notice
from tests.support.local import MABEL, LocalGame, end_plain_turn, move_cpu, move_cpus, play_out
from tests.support.people import client_for
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def online(people=2, **room):
    """A game whose last seat is Mabel's."""
    table, game = open_lobby(people, **room), Game.__new__(Game)
    seating.add(table.pk, table.host, "mabel", "easy")
    game.id, game.url = lobby.start(table.pk, table.host).pk, table.get_absolute_url()
    game.people = [seat.person for seat in seats_at(table)]
    return game


@pytest.mark.parametrize("key", sorted(RULESETS))
def test_every_game_can_be_played_to_its_end_against_cpus(key):
    rules = {"round_limit": 3} if key == "rent_party" else {}
    game = LocalGame(cpus=[("rocco", "normal")], game=key, rules=rules)
    play_out(game)
    table = game.table
    assert (table.status, table.cpu_at, table.wake_at) == (Status.FINISHED, None, None)
    assert set(table.events.filter(seat=1).values_list("how", flat=True)) == {"cpu"}
    assert rebuild.matches_log(table)
    assert not Notice.objects.exists()


def test_only_the_host_seats_cpus_and_each_character_once():
    table = open_lobby(2)
    host, friend = (seat.person for seat in seats_at(table))
    seating.add(table.pk, host, "olive", "hard")
    for person, character, level, why in [
        (friend, "", "easy", "Only the host"),
        (host, "olive", "easy", "already has a seat"),
        (host, "nobody", "easy", "The characters are"),
        (host, "", "godlike", "The levels are"),
    ]:
        with pytest.raises(UserError, match=why):
            seating.add(table.pk, person, character, level)
    for _seat in range(3):
        seating.add(table.pk, host)
    with pytest.raises(UserError, match="Every seat"):
        seating.add(table.pk, host)
    assert len({seat.name for seat in seats_at(table)}) == 6


def test_the_lobby_adds_and_removes_a_cpu():
    table = open_lobby(1)
    client, url = client_for(table.host), table.get_absolute_url()
    page = client.post(f"{url}lobby/", {"do": "cpu:bruno", "level": "hard"}, follow=True).text
    assert "Hard CPU" in page
    assert "Start with 2 players" in page
    client.post(f"{url}lobby/", {"do": f"remove:{seats_at(table)[1].pk}"})
    assert len(seats_at(table)) == 1


def test_the_api_seats_a_cpu():
    table = open_lobby(1)
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(table.host, 'bot')}"})

    def add(**body):
        return client.post(f"/api/tables/{table.pk}/cpus", body, "application/json")

    players = add(character="olive", level="expert").json()["players"]
    assert [(one["name"], one["level"]) for one in players] == [("Ada", None), ("Olive", "expert")]
    assert [add(character="olive").status_code, add(level="x").status_code] == [409, 400]


def test_a_cpu_has_no_clock_and_takes_no_strike(dice, later):
    game = online(1, mode="live")
    end_plain_turn(game, 0, dice)
    later(hours=1)
    assert (game.view().deadlines, game.view().strikes) == ({}, [0, 0])
    assert list(game.view().asks) == [1]


def test_over_days_a_cpu_gets_to_build_before_its_turn_ends(dice, later):
    game = online(1)
    game.rig(owners={37: 1, 39: 1}, cash={1: 5000})
    end_plain_turn(game, 0, dice)
    dice((4, 6))
    while not game.view().game.at[1]:
        move_cpu(game)
    later(days=2)
    assert game.view().asks[1].kind == "end_turn"
    assert not any(game.view().game.houses)
    move_cpus(game)
    assert any(game.view().game.houses)
    assert list(game.view().asks) == [0]


def test_cpus_neither_vote_nor_get_ready_and_rest_in_a_pause(dice):
    game = online(2, mode="live")
    for seat in (0, 1):
        end_plain_turn(game, seat, dice)
    game.move(0, "pause")
    assert game.view().undecided == [1]
    game.move(1, "pause")
    assert (game.view().unready, game.table.cpu_at) == ([0, 1], None)
    for seat in (0, 1):
        game.move(seat, "ready")
    assert game.table.status == Status.PLAYING
    assert game.view().hold.seats == (0,)


def test_net_worth_decides_when_only_cpus_are_left():
    game = LocalGame(cpus=[*MABEL, ("fenn", "easy")])
    game.rig(cash={2: 1501})
    game.move(0, "forfeit")
    assert game.view().winners == [2]


def test_the_pace_can_be_followed_or_fast_and_over_days_is_fast(dice, later, settings):
    def wait_before_rolling(game):
        end_plain_turn(game, 0, dice)
        return (game.table.cpu_at - game.table.changed_at).total_seconds()

    fast = LocalGame(cpus=MABEL)
    seating.set_pace(fast.id, fast.owner, fast=True)
    assert wait_before_rolling(LocalGame(cpus=MABEL)) == 1.2
    assert wait_before_rolling(fast) == wait_before_rolling(online(1)) == 0.06
    settings.CLOCK_SPEED = 4
    assert wait_before_rolling(LocalGame(cpus=MABEL)) == 0.3


def test_a_person_cannot_put_off_a_cpus_move(dice, later):
    game = LocalGame(cpus=MABEL)
    game.rig(owners={1: 0})
    end_plain_turn(game, 0, dice)
    due = game.table.cpu_at
    later(seconds=1)
    game.move(0, "mortgage", space=1)
    assert game.table.cpu_at == due


def test_a_cpu_answers_an_offer_and_tells_only_its_maker_why():
    game = online(2, mode="live")
    game.rig(owners={39: 2})
    game.move(0, "offer", to=2, give={"cash": 1}, take={"deeds": [39]})
    move_cpu(game)
    assert not [offer for offer in game.view().proposals if offer.to == 2]
    maker, other = (client_for(person).get(game.url).text for person in game.people[:2])
    assert "<b>Mabel:</b>" in maker
    assert "<b>Mabel:</b>" not in other


def test_a_cpu_says_hello_in_the_chat_and_shows_its_portrait_and_level(dice):
    game = LocalGame(cpus=MABEL)
    end_plain_turn(game, 0, dice)
    dice((4, 6))
    move_cpus(game)
    (line,) = reading.latest(get_access(game.id, game.owner.pk), game.owner.pk).lines
    assert (line.name, line.is_notice, bool(line.words)) == ("Mabel", False, True)
    page = client_for(game.owner).get(game.url).text
    assert "characters.svg#character-mabel" in page
    assert ">Easy<" in page


def test_a_rematch_keeps_the_cpus():
    for game in (online(1), LocalGame(cpus=MABEL)):
        move_cpus(game)
        game.move(0, "forfeit")
        again = rematch.rematch(game.id, game.people[0])
        assert [seat.level for seat in seats_at(again)] == ["", "easy"]
        assert bool(again.started_at) == again.is_local == game.table.is_local
