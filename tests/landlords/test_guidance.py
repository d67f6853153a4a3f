"""The table tells a newcomer how to win, and what to do next."""

import re

import pytest

from tests.landlords import tables
from tests.pages.plain import Plain
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def first_round(hand, preset="quick", **state):
    game = Game(3, game="landlords", preset=preset)
    game.rig(hands=[hand, ["fine_print"], ["fine_print"]], **state)
    return game


def tips(page):
    found = re.search(r'data-tips="(.+?)"', page.html)
    return found[1].split() if found else []


def main_button(page):
    return re.search(r'class="button primary[^>]*>([^<]+)', page.html)[1]


def test_the_table_says_how_to_win_and_shows_each_players_cash_and_rent():
    page = Plain(tables.market())
    assert "Most cash wins" in page.text
    assert "The game ends when the Land Tax passes, in round 6 to 10." in page.text
    assert "You 23 Cash +29 rent" in page.text


def test_a_first_round_has_hints_on_issues_actions_and_pledges_as_each_comes_up():
    page = Plain(first_round(["mice", "open_house"]))
    assert tips(page) == ["draw"]
    assert tips(page.press("Put it on")) == ["actions"]
    assert tips(page.press("On to the vote")) == ["pledges", "actions"]


def test_a_card_that_would_pay_for_a_property_is_the_main_button():
    game = first_round(["admin_fee"], rent={0: 7})
    assert main_button(Plain(game)) == "On to the vote"
    game.rig(rent={0: 8})
    assert main_button(Plain(game).press("Play Admin Fee")) == "Turn over a property"


def test_the_main_button_does_not_buy_what_cannot_earn_its_price():
    game = first_round([], round=9, policy="top_land_tax", tax_defeats=1)
    page = Plain(game)
    assert "The game has 1 to 2 collections left." in page.text
    assert main_button(page) == "On to the vote"
    assert main_button(page.press("Turn one over")) == "Auction it next round"
    assert "For auction next round" in page.press("Auction it").text


def test_unplayed_actions_get_a_reminder_once_the_game_could_end():
    game = first_round(["admin_fee"])
    assert "play your actions" not in Plain(game).text
    game.rig(policy="top_land_tax")
    assert "play your actions" in Plain(game).text
    assert "Change in rent" not in Plain(game).text
    assert "play your actions" in Plain(game).press("On to the vote").text


def test_someone_with_no_cash_is_told_that_they_sit_the_vote_out_and_can_ask_not_to():
    game = first_round(["long_lunch"], "official", rent=[0, 0, 10])
    Plain(game).press("Call me to the vote")
    other = Plain(game, 1).press("End turn")
    game.move(2, "end_turn")
    assert "With no cash to spend, you sit this vote out." in other.open().text
    page = Plain(game)
    assert "Play a card before the vote?" in page.text
    assert "Make a pledge" not in page.text


def test_cards_that_only_together_pay_for_a_property_are_pointed_out():
    page = Plain(first_round(["admin_fee", "admin_fee"], rent={0: 6}))
    page.press("Play Admin Fee").press("Play Admin Fee")
    assert main_button(page) == "Turn over a property"


def test_the_dock_that_asks_about_an_action_can_play_one():
    game = first_round(["long_lunch", "wealth_seminar"], rent={0: 1})
    page = Plain(game)
    assert "Play an action, or keep it?" in page.text
    page.press("Play Wealth Seminar")
    assert "sheet-title" in page.html
    assert game.view(0).game.hand_sizes[0] == 2


def test_spending_all_of_a_little_cash_is_not_taken_for_a_slip():
    game = first_round([], rent={0: 6}, lots={"beach_shack-5": 1})
    Plain(game).press("On to the vote").press("Bid and pledge").press(
        "Seal", **{"beach_shack-5": "6"}
    )
    assert game.view(0).game.own_answer
