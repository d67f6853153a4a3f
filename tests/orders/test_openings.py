"""What a visit leads with when the dice are left to standing orders."""

import pytest

from tests.pages.plain import Plain
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def visit(owners, on_orders=True):
    """Seat 0 is at the table for its roll, before its orders play it."""
    game = Game(2)
    game.rig(owners=dict.fromkeys(range(40)) | owners)
    if on_orders:
        Plain(game).post({"plan": "keep_it_moving"}, game.url + "orders/")
    return game, Plain(game)


def main_button(page):
    [main] = [one for one in page.page.controls if "primary" in one.attributes.get("class", "")]
    return main.name


@pytest.mark.parametrize(
    ("owners", "label", "then"),
    [
        ({1: 0, 3: 1, 37: 0, 39: 1}, "See the swap", "Completes Lumber End"),
        ({37: 0, 39: 0}, "Choose where to build", "Whole set"),
        ({6: 0, 8: 0, 9: 1}, "Make an offer for it", "Apple Cart Alley"),
    ],
)
def test_a_choice_leads_and_the_dice_stay_at_hand(owners, label, then):
    _game, page = visit(owners)
    assert main_button(page) == label
    assert "Roll the dice" in page.names
    assert then in page.press(label).text


def test_an_offer_comes_before_any_other_choice():
    game, page = visit({37: 0, 39: 0, 5: 1})
    game.move(1, "offer", to=0, give={"deeds": [5]}, take={"cash": 300})
    assert main_button(page.open()) == "See the offer"
    assert "Accept" in page.press("See the offer").names


def test_a_swap_that_has_been_offered_is_not_suggested_again():
    game, page = visit({1: 0, 3: 1, 37: 0, 39: 1})
    game.move(0, "offer", to=1, give={"deeds": [1]}, take={"deeds": [39]})
    assert main_button(page.open()) == "Roll the dice"


@pytest.mark.parametrize(("owners", "on_orders"), [({6: 0, 8: 1}, True), ({37: 0, 39: 0}, False)])
def test_the_dice_lead_with_no_choice_or_no_orders(owners, on_orders):
    assert main_button(visit(owners, on_orders)[1]) == "Roll the dice"
