from functools import partial

import pytest
from django.test import Client

from games.actions import lobby, rebuild, rematch, visits
from games.actions.access import get_access
from games.actions.cpus import seating
from games.models import Table
from games.table.terms import Mode
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.service.test_lobby import ROOM, act
from tests.service.test_races import race
from tests.support.people import make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def status(table):
    return Table.objects.get(pk=table.pk).status


def told(table, words):
    notices = Notice.objects.filter(topic=str(table.pk), is_open=True)
    return sorted(one.person.name for one in notices if words in f"{one.title} {one.line}")


@pytest.mark.parametrize("game", ["rent_party", "landlords"])
def test_the_last_to_sit_down_sees_the_hash_and_starts_the_game(game):
    table, client = open_lobby(2, game=game, start_at_players=3), Client()
    invite = client.get(f"/join/{table.code}/").text
    assert "Starts at 3 players" in invite
    assert "Sit down and start the game" in invite
    assert f'data-seed-hash="{table.seed_hash}"' in invite
    client.post(f"/join/{table.code}/", {"name": "Cleo", "nonce": "hers"})
    table.refresh_from_db()
    assert table.status == "playing"
    assert rebuild.matches_log(table)
    joined = list(table.seats.order_by("pk"))
    assert (joined[-1].nonce, table.chance(joined).shuffled(joined)) == (
        "hers",
        [*table.seats.all()],
    )
    assert told(table, "The game has started.") == ["Ada", "Ben", "Cleo"]
    assert told(table, "sat down") == []


def test_the_form_offers_a_full_table_and_the_api_waits_to_be_told():
    assert 'name="start_at_players" value="6" checked' in Client().get("/new/").text
    Client().post("/new/", ROOM | {"name": "Ada", "start_at_players": "4"})
    assert Table.objects.get().start_at_players == 4
    bot = ApiClient(make_person())
    assert bot.post("tables").json()["start_at_players"] is None
    for count in 0, 1, 7:
        answer = bot.post("tables", {"start_at_players": count})
        assert (answer.status_code, "2 to 6" in answer.json()["message"]) == (400, True)


def test_only_the_host_changes_the_number_and_cpus_count():
    table = open_lobby(2, start_at_players=6)
    assert act(table.seats.last().person, table, "start_at:3").status_code == 403
    assert "2 to 6" in act(table.host, table, "start_at:9").text
    assert "Start when everyone is here" in act(table.host, table, "start_at:").text
    assert "when 1 more player sits down" in act(table.host, table, "start_at:3").text
    assert seating.add(table.pk, table.host).status == "playing"


def test_a_number_that_is_already_reached_starts_the_game():
    table = open_lobby(3)
    view = ApiClient(table.host).post(f"tables/{table.pk}/lobby", {"start_at_players": 2}).json()
    assert (view["status"], len(view["players"])) == ("playing", 3)


def test_a_live_game_holds_its_clock_for_a_host_who_has_wandered_off():
    table = open_lobby(2, mode=Mode.LIVE, start_at_players=2)
    state = table.load_engine().state
    assert (state.hold.seats, state.clocks) == ((table.seats.get(person=table.host).number,), {})
    assert visits.visit(get_access(table.pk, table.host_id)).table.load_engine().state.clocks


def test_bots_that_fill_a_live_room_are_not_waited_for():
    code = ApiClient(make_person()).post("tables", {"mode": "live", "start_at_players": 2}).json()
    view = ApiClient(make_person()).post("join", {"code": code["code"]}).json()
    assert (view["status"], view["hold"], bool(view["deadline"])) == ("playing", None, True)


def rematch_of_three():
    game = Game(3, start_at_players=6)
    game.move(0, "forfeit")
    game.move(1, "forfeit")
    return rematch.rematch(game.id, game.people[0]), game.people


def test_a_rematch_starts_when_everyone_is_back():
    again, (_host, second, third) = rematch_of_three()
    assert lobby.join(again.pk, second).status == "lobby"
    assert lobby.join(again.pk, third).status == "playing"


@pytest.mark.parametrize("how", ["declines", "never answers"])
def test_a_held_seat_is_waited_for(later, how):
    again, (_host, second, third) = rematch_of_three()
    lobby.join(again.pk, second)
    assert lobby.join(again.pk, make_person("Zoe")).status == "lobby"
    if how == "declines":
        lobby.decline(again.pk, third)
    else:
        later(hours=24)
    assert (status(again), again.seats.count()) == ("playing", 3)


def test_those_seated_are_told_that_a_lobby_closed_until_it_opens_again(later):
    table = open_lobby(3, start_at_players=4)
    later(hours=24)
    assert (status(table), told(table, "The lobby closed")) == ("closed", ["Ada", "Ben", "Cleo"])
    lobby.extend(table.pk, table.host)
    assert told(table, "The lobby closed") == []


@pytest.mark.django_db(transaction=True)
def test_of_two_who_sit_down_at_once_one_starts_the_game():
    for _ in range(3):
        table = open_lobby(2, start_at_players=3)
        late = [make_person("Yan"), make_person("Zoe")]
        results = race(*[partial(lobby.join, table.pk, one) for one in late])
        table.refresh_from_db()
        assert (results.count("illegal"), table.seats.count(), table.version) == (1, 3, 1)
