"""A slip can be mended: Undo is where it was made, and a wild bid is asked about."""

import pytest
from django.test import Client

from games.pages.rent_party.doubts import doubt
from games.rulesets.rent_party.moves import Bid
from tests.guards.world import ticket_of
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.pages.plain import Page, Plain
from tests.rent_party.helpers import Game as Position

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("sheet", ["sheet=space&at=5", "sheet=deeds&seat=0"])
def test_undo_is_in_the_sheet_where_the_slip_was_made_and_stops_no_clock(later, sheet):
    game = scenes.crowded()
    before = game.view(0)
    later(hours=5)
    page = Plain(game).open(sheet).press("Mortgage Train")
    assert page.html.count("Undo mortgaging Train") == 2, "The dock has it too."
    page.press("Undo mortgaging Train")
    assert (game.view(0).game, game.view(0).deadline) == (before.game, before.deadline)
    assert page.url.endswith(sheet)
    assert not [name for name in page.names if name.startswith("Undo")]
    assert "mortgaged Train" not in page.text, "A slip that was mended is no news."
    assert "You undid mortgaging Train" in Plain(game).open("sheet=story&steps=1").text


def test_undo_is_gone_once_someone_else_has_moved():
    game = scenes.crowded()
    page = Plain(game).open("sheet=space&at=5").press("Mortgage Train")
    game.move(2, "mortgage", space=23)
    assert "There is nothing to undo" in page.press("Undo").text
    assert game.view().game.mortgaged[5]


@pytest.mark.parametrize(
    ("cash", "bid", "reason"),
    [
        (1240, 1000, "That is 1,000 for Turnip Street, whose price is 100."),
        (160, 150, "That could cost 150, and you have 160."),
    ],
)
def test_a_wild_sealed_bid_is_asked_about_once(dice, cash, bid, reason):
    game = scenes.sealed_bid(dice)
    game.rig(cash={0: cash})
    page = Plain(game).press("Seal my bid", bid_6=bid)
    assert reason in page.text
    assert reason in page.post(page.posted).text, "A double tap is no answer."
    assert game.view(0).game.auction.own_bids is None
    page.press(f"Yes, seal {bid:,}")
    assert game.view(0).game.auction.own_bids == {6: bid}


def test_a_bid_that_is_mended_or_cannot_be_paid_is_not_asked_about(dice):
    game = scenes.sealed_bid(dice)
    page = Plain(game).press("Seal my bid", bid_6=9000)
    assert "You can bid 1,240 at most" in page.text
    assert "Yes, seal" not in page.text
    page.press("Seal my bid", bid_6=1000).press("Seal my bid", bid_6=200)
    assert game.view(0).game.auction.own_bids == {6: 200}


def test_the_emailed_link_asks_too(dice):
    game = scenes.sealed_bid(dice)
    link, client = ticket_of(game.people[0], game.id), Client()
    fields = {"read": "bid", "decision": game.view(0).decision, "bid-6": 1000}
    page = Page(client.post(link, fields).text)
    [yes] = [control for control in page.controls if control.name == "Yes, seal 1,000"]
    assert game.view(0).game.auction.own_bids is None
    client.post(link, {one["name"]: one["value"] for one in [*yes.form.inputs, yes.attributes]})
    assert game.view(0).game.auction.own_bids == {6: 1000}


@pytest.mark.parametrize(("rent", "most"), [(200, 90), (23, 20)])
def test_so_does_the_council(rent, most):
    game = landlords.council()
    game.rig(rent={0: rent})
    page = Plain(game).open("sheet=council")
    page.press("Seal my answer", side="", **{"ski_chalet-5": most})
    assert game.view(0).game.own_answer is None
    page.press(f"Yes, seal {most}")
    assert dict(game.view(0).game.own_answer.maxima) == {"ski_chalet-5": most}


@pytest.mark.parametrize(("cash", "price", "asks"), [(1000, 150, 0), (1000, 400, 1), (160, 150, 0)])
def test_so_does_a_market(cash, price, asks):
    game = Position(rules={"market_days": True}, cash=[cash, 1000], market=True)
    assert bool(doubt(game.view(0), 0, Bid({1: price}))) == asks
