"""Orders at a stored table: the API, secrets, nudges, queries and accounts."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import lifecycle
from games.actions import broadcast, visits
from games.actions.access import get_access
from games.models import Seat, Table
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.orders.helpers import MOVING, give
from tests.support.people import data_of, make_person
from tests.support.tables import Game, open_lobby
from tests.table.bench import PLAIN, TURNIP

pytestmark = pytest.mark.django_db


def put(person, table_id, body):
    return ApiClient(person).post(f"tables/{table_id}/orders", body, method="PUT")


def lines(person):
    notices = Notice.objects.still_true(timezone.now()).filter(person=person, kind="turn")
    return [notice.line for notice in notices]


def test_a_plan_can_be_named_changed_read_and_sent_back():
    game = Game(2)
    ada = game.people[1]
    given = put(ada, game.id, {"plan": "full_orders", "orders": {"bid_deeds": {"6": 90}}}).json()
    assert (given["plan"], given["orders"]["build"], given["turns_left"]) == (None, True, 3)
    assert "Bid 90 for Turnip Street." in given["sentences"]
    assert ApiClient(ada).get(f"tables/{game.id}/orders").json() == given
    assert put(ada, game.id, given).json() == given
    assert put(ada, game.id, {"plan": "by_hand"}).json()["turns_left"] == 0
    assert "put" in ApiClient(ada).get("openapi.json").json()["paths"]["/api/tables/{id}/orders"]


@pytest.mark.parametrize(
    "body",
    [
        {"plan": "win"},
        {"plan": 3},
        {"roll": True},
        {"orders": []},
        {"orders": {"trade": True}},
        {"orders": {"keep": "200"}},
        {"orders": {"keep": 10**40}},
        {"orders": {"buy_deeds": {"x": "always"}}},
        {"orders": {"buy_sets": {"\0": "always"}}},
        '{"plan": "\\ud800"}',
        '{"orders": ' * 5000,
        '{"orders": {"keep": ' + "[" * 400 + "]" * 400 + "}}",
    ],
    ids=lambda body: ascii(body)[:40],
)
def test_bad_orders_are_refused_and_the_old_ones_kept(body):
    game = Game(2)
    give(game, 1, MOVING)
    assert put(game.people[1], game.id, body).status_code == 400
    assert Seat.objects.get(number=1).orders_state.orders == MOVING


@pytest.mark.parametrize("room", [{"preset": "tournament"}, {"orders": False}])
def test_a_room_can_play_without_them(room):
    ada = make_person()
    table = ApiClient(ada).post("tables", room).json()
    assert table["allows_orders"] is False
    assert put(ada, table["id"], {"plan": "full_orders"}).status_code == 409


def test_orders_can_be_given_in_the_lobby_but_not_by_a_stranger():
    table = open_lobby(2)
    assert put(table.host, table.pk, {"plan": "keep_it_moving"}).json()["plan"] == "keep_it_moving"
    assert put(make_person(), table.pk, {"plan": "keep_it_moving"}).status_code == 404


def test_only_the_owner_can_tell_an_ordered_move_from_one_by_hand(dice):
    game = Game(3)
    give(game, 1)
    dice(PLAIN, TURNIP)
    game.move(0, "roll")
    own, other = (
        ApiClient(game.people[seat]).get(f"tables/{game.id}/events?after=1") for seat in (1, 2)
    )
    assert [(one["how"], one["order"]) for one in own.json()["events"][2:4]] == [
        ("order", "Roll for me."),
        ("order", "Buy, as long as I keep 200."),
    ]
    hows = [event["how"] for event in other.json()["events"]]
    assert hows == ["hand", "table", "hand", "hand", "table"]
    assert "order" not in other.text.replace('"order":null', "")
    call_command("verify")


def test_giving_and_renewing_orders_shows_nowhere(monkeypatch):
    game, told = Game(2), []
    before = game.table
    monkeypatch.setattr(broadcast, "tables_changed", told.extend)
    give(game, 1)
    visits.visit(get_access(game.id, game.people[1].pk))
    assert (game.table.version, game.table.changed_at, told) == (1, before.changed_at, [])


def test_a_stop_is_nudged_with_its_reason_and_the_group_hears_none(dice):
    game = Game(3)
    Table.objects.update(tells_group=True)
    give(game, 1, MOVING)
    dice(PLAIN, TURNIP)
    game.move(0, "roll")
    [line] = lines(game.people[1])
    assert line == "You’re on Turnip Street: buy for 100? Your orders leave this purchase to you."
    assert lines(None) == [f"It is {game.people[1].name}’s move."]


def test_what_orders_will_play_is_not_nudged_until_they_are_withdrawn(later):
    game = Game(2)
    visits.visit(get_access(game.id, game.people[0].pk))
    game.move(1, "offer", to=0, give={"cash": 5})
    give(game, 0, MOVING)
    assert lines(game.people[0]) == []
    put(game.people[0], game.id, {"plan": "by_hand"})
    assert lines(game.people[0]) == ["It’s your turn to roll."]
    later(hours=4)
    assert game.view().game.dice is None


def test_the_sweep_plays_held_orders_and_polling_renews_nothing(later, dice):
    game = Game(2)
    game.move(1, "offer", to=0, give={"cash": 5})
    give(game, 0, MOVING, turns_ahead=1)
    dice(PLAIN, PLAIN)
    later(hours=3)
    assert list(game.view().asks) == [1]
    api = ApiClient(game.people[0])
    api.get(f"tables/{game.id}")
    game.move(1, "roll")
    assert "played their 1 turn" in api.get(f"tables/{game.id}/orders").json()["stopped"]


def test_orders_add_one_query_to_a_move_however_many_play(dice):
    def queries(ordered):
        game = Game(4)
        for seat in ordered:
            give(game, seat)
        dice(*[PLAIN] * (1 + len(ordered)))
        game.move(0, "offer", to=3, give={"cash": 1})
        with CaptureQueriesContext(connection) as made:
            game.move(0, "roll")
        return len(made)

    assert queries([1]) == queries([1, 2]) == queries([]) + 1


def test_an_offers_note_is_for_its_parties_and_goes_with_the_account():
    game = Game(4)
    give(game, 1)
    game.move(1, "offer", to=2, give={"cash": 5}, note="For the Heights?")
    notes = [ApiClient(one).get(f"tables/{game.id}").json()["offer_notes"] for one in game.people]
    assert notes == [{}, {"1": "For the Heights?"}, {"1": "For the Heights?"}, {}]
    assert not game.table.events.filter(facts__contains="Heights").exists()
    [exported] = data_of(game.people[1])["games"]
    assert exported["offer_notes"] == ["For the Heights?"]
    assert exported["standing_orders"]["bid_percent"] == 80
    lifecycle.erase(game.people[1])
    assert Seat.objects.values_list("orders", "offer_notes").get(number=1) == ("", {})
