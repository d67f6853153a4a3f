"""Every move of the game, made with the page's own forms and no JavaScript."""

import pytest

from tests.pages import scenes
from tests.pages.plain import Plain

pytestmark = pytest.mark.django_db


def test_roll_buy_and_end_the_turn(dice):
    game = scenes.crowded()
    dice((2, 4))
    page = Plain(game).press("Roll the dice")
    assert "It completes Old Market for you!" in page.text
    page.press("Buy Turnip Street for 100").press("End turn")
    position = game.view().game
    assert (position.owners[6], position.cash[0], position.turn) == (0, 1140, 1)
    assert f"Waiting for {game.people[1].name}" in page.text


def test_one_tap_raises_the_cash_and_buys(dice):
    game = scenes.buy_when_short(dice)
    Plain(game).press("Raise 185 and buy for 280")
    position = game.view().game
    assert (position.owners[29], position.cash[0]) == (0, 55)


@pytest.mark.parametrize(
    ("button", "cash", "passes"),
    [("Pay 50", 1190, {"mail": 0}), ("Use your pass", 1240, {}), ("Roll for", 1240, {"mail": 0})],
)
def test_ways_out_of_jail(dice, button, cash, passes):
    game = scenes.jail(dice)
    dice((5, 5))
    Plain(game).press(button)
    position = game.view().game
    assert (position.jail[0], position.cash[0], position.passes) == (None, cash, passes)


@pytest.mark.parametrize(("button", "tax"), [("Pay 200", 200), ("Pay a tenth", 219)])
def test_city_tax_is_chosen_before_counting(dice, button, tax):
    game = scenes.tax(dice)
    page = Plain(game).open("sheet=deeds&seat=0")
    assert "? Net worth 1,240 Cash" in page.text
    assert page.text.count("Net worth") == len(game.people)
    assert not {"2,190", "219"} & set(page.page.words)
    page.press(button)
    assert game.view().game.cash[0] == 1240 - tax


@pytest.mark.parametrize("typed", ["1200", "1,200", " 1 200 ", "١٢٠٠", "１２００"])
def test_a_sealed_bid_as_people_type_it(dice, typed):
    game = scenes.buy(dice)
    page = Plain(game).press("Auction it").press("Seal my bid", bid_6=typed).press("Yes, seal")
    assert game.view(0).game.auction.own_bids == {6: 1200}
    assert "Your sealed bid: 1,200." in page.text


def test_bids_on_an_estate_and_a_pass(dice):
    game = scenes.estate(dice)
    Plain(game).press("Bid on their deeds").press("Seal my bids", bid_26="100", bid_35="7")
    page = Plain(game, 1).press("Pass")
    assert game.view(0).game.auction.own_bids == {26: 100, 35: 7}
    assert game.view(1).game.auction.own_bids == {}
    assert f"{game.people[0].name}: has answered" in page.text


def test_open_bidding(dice):
    game = scenes.open_bid(dice)
    assert "You lead with 90" in Plain(game).press("Bid 90").text
    assert Plain(game, 4).names[:3] == ["Bid 91", "Bid 100", "Bid 140"]
    assert "Bid 91" not in Plain(game, 5).names, "15 bucks are not enough"
    Plain(game, 1).press("Place bid", bid_6="200")
    for seat in 0, 2, 4, 5:
        Plain(game, seat).press("Pass")
    position = game.view().game
    assert (position.owners[6], position.cash[1]) == (1, 185)


@pytest.mark.parametrize("sheet", ["sheet=deeds&seat=0", "sheet=space&at={}"])
def test_building_selling_and_mortgages_keep_their_sheet_open(sheet):
    game = scenes.crowded()
    page = Plain(game)
    for at, button, cash in [
        (3, "Build a house on Sawdust Row for 50", 1190),
        (1, "Sell a house on Puddle Lane for 25", 1215),
        (5, "Mortgage Train Station for 100", 1315),
        (21, "Repay 121 to lift the mortgage on Matinee Mews", 1194),
    ]:
        page.open(sheet.format(at)).press(button)
        assert game.view().game.cash[0] == cash
        assert page.url.endswith(sheet.format(at))


def test_a_hotel_sale_in_a_shortage_warns_first(dice):
    game = scenes.shortage(dice)
    page = Plain(game).open("sheet=space&at=1").press("Sell the hotel")
    assert game.view().game.houses[1] == 5
    assert "Puddle Lane 1 house Sawdust Row 2 houses" in page.text
    page.press("Sell them for 175")
    assert game.view().game.houses[1:4] == [1, 0, 2]


def test_one_tap_plays_the_suggested_plan(dice):
    game = scenes.debt(dice)
    page = Plain(game)
    assert "Sell 2 buildings in Lumber End. Mortgage Cobbler’s Yard," in page.text
    page.press("Raise 335 and pay 625")
    position = game.view().game
    assert (position.debts, position.cash[:2]) == ([], [10, 1010])


def test_bankruptcy_is_confirmed(dice):
    game = scenes.ruin(dice)
    page = Plain(game).press("Go bankrupt")
    assert 0 in game.view().still_in
    page.press("Declare bankruptcy")
    assert 0 not in game.view().still_in
    assert "You are out" in page.text


def test_an_offer_a_counter_offer_and_a_deal():
    game = scenes.crowded()
    maker = Plain(game).open("sheet=space&at=23").press("Make an offer for it")
    maker.press("Review the offer", take=["23", "24"], give=["5"], give_cash="1,000")
    assert "Completes Theater District" in maker.text
    maker.press("Send the offer")

    partner = Plain(game, 2).press("See ").press("Counter")
    partner.press("Review the offer", take_cash="1100").press("Send the offer")
    maker.open().press("See ").press("Accept")
    position = game.view().game
    assert [position.owners[at] for at in (5, 23, 24)] == [2, 0, 0]
    assert position.cash[0] == 140


@pytest.mark.parametrize(("seat", "button"), [(0, "Reject"), (2, "Withdraw")])
def test_an_offer_can_be_turned_down_or_taken_back(dice, seat, button):
    game = scenes.offer(dice)
    page = Plain(game, seat).press("Trade").press("See ")
    assert "The bank’s 10% fee for taking mortgaged deeds: 11." in page.text
    page.press(button)
    assert game.view().proposals == []
    assert game.view().game.owners[23] == 2
