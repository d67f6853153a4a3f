"""A refused form says why, keeps what was typed, and changes nothing."""

import pytest

from tests.pages import scenes
from tests.pages.plain import Plain
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "status", "why"),
    [
        ("5,000", 409, "You can bid 1,240 at most"),
        ("12.5", 400, "“12.5” is not a whole number"),
        ("", 400, "Enter a bid, or pass."),
    ],
)
def test_a_refused_bid_is_kept(dice, typed, status, why):
    game = scenes.sealed_bid(dice)
    version = game.table.version
    page = Plain(game).press("Seal my bid", bid_6=typed)
    assert (page.status, game.table.version) == (status, version)
    assert page.text.count(why) == 1
    assert f'name="bid-6" value="{typed}"' in page.html


def test_a_refusal_in_a_sheet_is_shown_in_the_sheet():
    page = Plain(Game(2)).open("sheet=pause")
    page.press("Ask everyone to pause", note="Exams", return_on="1999-01-01")
    sheet = page.html.partition("<dialog")[2]
    assert "Pick a return date within the coming year." in sheet
    assert 'value="Exams"' in sheet


def test_an_impossible_offer_goes_back_to_the_draft():
    page = Plain(scenes.crowded()).open("sheet=draft&to=1")
    page.press("Review the offer", give=["5"], take_cash="9,999")
    assert "has only 385 in cash." in page.text
    assert 'value="5" checked' in page.html
    assert 'value="9,999"' in page.html


def test_a_double_post_counts_once():
    game = scenes.crowded()
    page = Plain(game).open("sheet=space&at=1")
    game.rig(houses={1: 1, 3: 2})
    page.open("sheet=space&at=1").press("Build a house")
    assert page.post(page.posted).status == 200
    assert game.view().game.houses[1] == 2


@pytest.mark.parametrize(("scene", "button"), [(scenes.roll, "Roll"), (scenes.debt, "Raise")])
def test_a_stale_tab_is_refused(dice, scene, button):
    game = scene(dice)
    page = Plain(game)
    if button == "Roll":
        dice((4, 6))
        game.move(0, "roll")
    else:
        game.move(2, "offer", to=0, give={"cash": 400})
        game.move(0, "accept", by=2)
    version = game.table.version
    assert "That decision has passed." in page.press(button).text
    assert (page.status, game.table.version) == (409, version)


def test_terms_that_were_not_seen_cannot_be_accepted(dice):
    game = scenes.offer(dice)
    page = Plain(game).press("See ")
    game.move(2, "offer", to=0, take={"cash": 1000})
    assert "That offer has been replaced." in page.press("Accept").text
    assert game.view().game.cash[0] == 1240


def test_malformed_forms_are_refused():
    game = Game(2)
    page, version = Plain(game), game.table.version
    for fields in [
        {},
        {"play": "[]"},
        {"play": "[" * 5000},
        {"play": '[{"move": "fly"}]'},
        {"play": '[{"move": "build", "space": 1e400}]'},
        {"play": '[{"move": "\\ud800"}]'},
        {"play": "[" + ",".join(['{"move":"roll"}'] * 151) + "]"},
        {"read": "bid", "bid-1": "9" * 5000},
        {"read": "offer", "to": "\0"},
        {"read": "pause", "note": "\0"},
        {"read": "pause", "return_on": "soon"},
    ]:
        assert page.post(fields).status == 400, fields
    assert game.table.version == version


def test_a_post_needs_its_csrf_token():
    page = Plain(Game(2))
    assert page.client.post(page.path, {"play": '[{"move":"forfeit"}]'}).status_code == 403


def test_an_odd_address_opens_no_sheet():
    page = Plain(Game(2))
    for query in [
        "sheet=nothing",
        "sheet=space&at=40",
        "sheet=space&at=%C2%B2",
        "sheet=deeds&seat=-1",
        "sheet=draft&to=0",
        "sheet=offer&id=" + "9" * 5000,
        "sheet=review&to=%00",
        "sheet=sell_hotel&at=1",
        "sheet=bankrupt",
    ]:
        assert page.open(query).status == 200
        assert "data-sheet open" not in page.html, query
