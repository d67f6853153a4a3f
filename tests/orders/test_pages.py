"""The visit with no JavaScript: plans, details, "Since you left", swaps and estimates."""

import pytest
from msgspec.structs import replace

from accounts.models import Mute
from games.actions import presence
from games.models import Seat
from games.table.terms import Mode
from tests.orders.helpers import FULL, MOVING, give
from tests.pages.plain import Plain
from tests.support.local import MABEL, LocalGame
from tests.support.people import client_for, make_person
from tests.support.tables import Game
from tests.table.bench import PLAIN, TURNIP

pytestmark = pytest.mark.django_db

DETAILS = {
    "roll": "on",
    "jail": "leave",
    "turns_ahead": "5",
    "buy": "always",
    "keep": " 1,200 ",
    "when_short": "ask",
    "reserve": "0",
    "raise_cash": "any",
    "set_3": "never",
    "buy_39": "ask",
    "bid_39": "٤٥٠",
}


def orders_of(game, seat):
    orders_state = Seat.objects.get(table=game.id, number=seat).orders_state
    return orders_state and orders_state.orders


def test_a_plan_takes_one_tap_and_is_then_no_longer_offered():
    game = Game(2)
    page = Plain(game, 1).press("Keep it moving")
    assert orders_of(game, 1) == MOVING
    assert "Keep it moving, for 3 more turns" in page.text
    assert "Play for you meanwhile?" not in page.text
    assert "more turns" not in Plain(game, 0).text


def test_a_plan_stays_chosen_with_exceptions_and_never_deletes_them():
    game, exceptions = Game(2), {"buy_deeds": {39: "never"}, "buy_sets": {"Stations": "always"}}
    give(game, 1, replace(FULL, **exceptions))
    page = Plain(game, 1)
    assert "Full orders, with exceptions" in page.text
    page.path += "orders/"
    assert "but keep some cash. Chosen" in page.open().text
    assert "Ask me to buy or bid. Chosen" in page.press("Keep it moving").text
    assert orders_of(game, 1) == replace(MOVING, **exceptions)
    assert "exceptions" not in page.press("Clear my exceptions").text
    assert orders_of(game, 1) == MOVING
    give(game, 1, replace(FULL, keep=5))
    assert "orders of your own" in page.open().text


def test_a_player_who_is_out_is_offered_no_orders():
    game = Game()
    game.move(1, "forfeit")
    assert client_for(game.people[1]).get(f"{game.url}orders/").url == game.url


def test_details_are_read_as_typed_and_read_back():
    game = Game(2)
    page = Plain(game, 1).post(DETAILS, game.url + "orders/")
    for sentence in ["Never buy Harborside.", "Bid 450 for Skyline Terrace.", "at least 1,200"]:
        assert sentence in page.text


def test_a_refused_detail_is_kept_in_its_field():
    game = Game(2)
    page = Plain(game, 1).post(DETAILS | {"turns_ahead": "11"}, game.url + "orders/")
    assert (page.status, orders_of(game, 1)) == (400, None)
    assert 'value="11"' in page.html
    assert page.post({"plan": "\0"}, game.url + "orders/").status == 400


def test_the_last_games_orders_are_offered_and_never_applied_unasked():
    first = Game(2)
    give(first, 0, keep=50, bid_deeds={6: 500})
    second = Game(first.people)
    seat = second.people.index(first.people[0])
    page = Plain(second, seat)
    assert "Last game’s orders" in page.text
    assert orders_of(second, seat) is None
    page.post({"plan": "same_again"}, second.url + "orders/")
    again = orders_of(second, seat)
    assert (again.keep, again.bid_deeds, again.build) == (50, {}, FULL.build)


def test_since_you_left_sums_up_survives_a_reload_and_ends_with_a_move(dice, later):
    game = Game(2)
    page = Plain(game, 1)
    give(game, 1, build=False, turns_ahead=1)
    presence.note_gone(game.id, game.people[1].pk)
    later(hours=5)
    dice(PLAIN, TURNIP, PLAIN, PLAIN)
    game.move(0, "roll")
    later(minutes=3)
    game.move(0, "roll")
    later(minutes=3)
    for _reload in range(2):
        text = page.open().text
        assert "Since you left Cash −100 Net worth ±0 You bought Turnip Street for 100." in text
    assert "Your order: “Buy, as long as I keep 200.”" in page.open("sheet=since").text
    assert "Your order:" not in Plain(game, 0).open("sheet=since").text
    assert "Since you left" not in page.open().press("Roll the dice").text


def test_a_stop_says_why_beside_the_decision(dice):
    game = Game(2)
    dice(TURNIP)
    give(game, 0, keep=1450, when_short="ask")
    assert "you can’t buy Turnip Street and still keep 1,450" in Plain(game).text
    assert "still keep" not in Plain(game, 1).text


def test_the_decision_shows_the_rents_ahead():
    game = Game(2)
    game.rig(owners={6: 1, 8: 1, 9: 1, 5: 0}, houses={6: 1, 8: 1, 9: 2})
    assert "39% chance of paying rent next roll, 100 at most." in Plain(game).text


def test_a_suggested_swap_is_sent_with_a_message():
    game = Game(3)
    game.rig(owners={1: 0, 37: 0, 3: 1, 39: 1})
    page = Plain(game).open("sheet=trade").press("You complete The Heights")
    page.press("Send the offer", note="<b>Deal?</b>")
    terms = game.view(0).game.offers[0].terms
    assert (terms.give.deeds, terms.give.cash, terms.take.deeds) == ((1,), 340, (39,))
    assert "&lt;b&gt;Deal?" in Plain(game, 1).open("sheet=offer&id=1").html
    assert "Deal?" not in Plain(game, 2).open("sheet=offer&id=1").html
    Mute.objects.create(muter=game.people[1], muted=game.people[0])
    assert "Deal?" not in Plain(game, 1).open("sheet=offer&id=1").html


def test_the_next_game_is_one_that_waits():
    ada = make_person()
    here, waiting = Game([ada, make_person("Ben")]), Game([ada, make_person("Cleo")])
    client = client_for(ada)
    if waiting.people[0] != ada:
        assert client.get(here.url + "next/").url == "/"
        waiting.move(0, "pause")
    assert "On to your next game" in client.get(here.url).text
    assert client.get(here.url + "next/").url == waiting.url
    for quick in Game([ada, make_person("Di")], mode=Mode.LIVE), LocalGame(cpus=MABEL, owner=ada):
        assert "On to your next game" not in client.get(quick.url).text


def test_the_room_form_estimates_the_finish():
    client = client_for(make_person())
    assert "Party takes about 2 days." in client.get("/new/").text

    def estimate(**room):
        return client.post("/new/estimate/", {"pace": "24", "preset": "quick"} | room).text

    assert "21 days by hand, 6 days on Keep it moving" in estimate()
    assert estimate(round_limit="10", no_orders="on").endswith("about 10 days by hand.")
    assert "we suggest Party" in estimate(preset="official")
    assert estimate(pace="live").endswith("about 35 minutes.")
    assert estimate(round_limit="many") == ""


def test_the_table_estimates_from_its_own_pace(later, dice):
    game = Game(2, rules={"round_limit": 20})
    assert "about 10 days to go" in Plain(game).text
    for turn in range(4):
        later(hours=1)
        dice(PLAIN)
        game.move(turn % 2, "roll")
    assert "about 3 days to go" in Plain(game).text
