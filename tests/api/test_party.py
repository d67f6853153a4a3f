"""Party through the API, and the orders that its seats start on."""

import pytest

from games.actions import orders, rebuild, rematch
from games.models import Table
from games.models.sql import seats_at
from games.pages.summary import describe
from games.pages.table_info import TableInfo
from games.table.terms import Mode
from tests.api.client import ApiClient
from tests.support.people import make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def test_bots_that_only_answer_markets_finish_a_game(later):
    bots = host, guest = ApiClient(make_person("Ada")), ApiClient(make_person("Ben"))
    view = host.post("tables", {"preset": "party", "rules": {"round_limit": 5}}).json()
    path = f"tables/{view['id']}"
    guest.post("join", {"code": view["code"]})
    view = host.post(f"{path}/start").json()
    for number in 1, 4:
        position = view["position"]
        assert (position["round"], position["waiting"]) == (number, {"0": "market", "1": "market"})
        for bot in bots:
            view = bot.get(path).json()
            answer = bot.post(f"{path}/moves", view["moves"][0] | {"decision": view["decision"]})
            assert answer.status_code == 200, answer.text
        for _ in range(3):
            later(minutes=2)
        view = host.get(path).json()
    assert (view["status"], view["strikes"]) == ("finished", [0, 0])
    facts = [
        fact for event in host.get(f"{path}/events").json()["events"] for fact in event["facts"]
    ]
    first = next(fact["result"] for fact in facts if fact["fact"] == "market_closed")
    assert [price["verdict"] for price in first["prices"]].count("won") == 1
    assert rebuild.matches_log(Table.objects.get())


def test_orders_take_a_set_to_build_on_first():
    game = Game(2, preset="party")
    bot, path = ApiClient(game.people[0]), f"tables/{game.id}/orders"
    given = bot.get(path).json()
    assert (given["plan"], given["turns_left"], given["stopped"]) == ("full_orders", None, None)
    changed = {"plan": "full_orders", "orders": {"build_first": "Harborside"}}
    answer = bot.post(path, changed, method="PUT").json()
    assert answer["orders"] == given["orders"] | changed["orders"]
    assert "Build on Harborside first, once it is mine." in answer["sentences"]
    assert bot.post(path, {"orders": {"build_first": "Stations"}}, method="PUT").status_code == 400


def test_choosing_where_to_build_after_a_win_lets_the_orders_go_on_soon(later):
    game = Game(2, preset="party", rules={"quick_deal": False})
    game.rig(on_sale=(6, 11), cash={0: 1000})
    game.move(1, "pass")
    game.move(0, "bid", bids={6: 320})
    closed = game.table.changed_at
    assert (game.table.wake_at - closed).seconds == 60
    later(seconds=10)
    orders.amend(game.id, game.people[0], {"build_first": "Old Market"})
    assert (game.table.wake_at - closed).seconds == 25


def test_tabs_without_a_limit_are_refused():
    answer = ApiClient(make_person()).post("tables", {"rules": {"tabs": True}})
    assert (answer.status_code, "round limit" in answer.json()["message"]) == (400, True)


@pytest.mark.parametrize(
    ("room", "on_orders"),
    [
        ({}, True),
        ({"mode": Mode.LIVE}, False),
        ({"orders": False}, False),
        ({"preset": "quick"}, False),
    ],
)
def test_only_party_over_days_starts_its_seats_on_orders_and_its_invite_says_so(room, on_orders):
    table = open_lobby(2, **{"preset": "party"} | room)
    assert [bool(seat.orders) for seat in seats_at(table)] == [on_orders] * 2
    said = describe(TableInfo.of(table)).house_rules
    assert ("Everyone starts on Full orders" in said) == on_orders


def test_a_rematch_starts_on_orders_again():
    game = Game(2, preset="party")
    game.move(0, "forfeit")
    for person in game.people:
        again = rematch.rematch(game.id, person)
    plans = [again.order_book.plan_of(seat.orders_state.orders) for seat in seats_at(again)]
    assert plans == ["full_orders"] * 2
