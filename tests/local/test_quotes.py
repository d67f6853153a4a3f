"""Asking a CPU at a table what it would take for a deed."""

import pytest
from playwright.sync_api import expect

from tests.local.test_cpu_seats import online
from tests.pages.plain import Plain
from tests.support.browser import check_page
from tests.support.local import MABEL, LocalGame, move_cpu

pytestmark = pytest.mark.django_db

ASK, MABELS_SEAT = "What would you take for it?", 2


def with_a_deed_for_mabel(game):
    game.rig(owners={19: MABELS_SEAT, 6: 1})
    return game


def on_one_device():
    game = LocalGame(2, cpus=MABEL)
    game.take(0)
    return game


@pytest.mark.parametrize("make", [online, on_one_device])
def test_one_tap_offers_the_terms_and_even_a_cpu_that_has_yet_to_move_accepts(make):
    game = with_a_deed_for_mabel(make())
    page, version = Plain(game).open("sheet=draft&to=2"), game.table.version
    page.press(ASK, take="19", give_cash="nonsense")
    assert "I’d take" in page.text
    assert "take" not in page.url
    assert game.table.version == version
    page.press("Send the offer")
    move_cpu(game)
    after = game.view().game
    assert after.owners[19] == 0
    assert after.cash[0] < 1500 - 200


def test_the_terms_stay_the_same_when_the_page_sends_its_form_back():
    game = online()
    game.rig(cash={0: 50}, owners={16: 0, 18: 0, 24: 0, 39: 0, 5: 0, 19: 2, 21: 2, 23: 2})
    page = Plain(game).open("sheet=quote&to=2&take=19&give=5")
    first = page.text
    assert "I’d take Train Station" in first
    assert page.press("Change it").post({**page.posted, "look": ""}).text == first


def test_a_refusal_gives_the_reason_and_leads_back_to_the_draft():
    game = with_a_deed_for_mabel(online())
    game.rig(cash={0: 20})
    page = Plain(game).open("sheet=draft&to=2").press(ASK, take="19")
    assert "worth more to me than you could pay" in page.text
    assert "Send the offer" not in page.names
    assert 'value="19" checked' in page.press("Back to the trade").html


def test_a_cpu_names_no_price_that_its_table_would_refuse():
    game = with_a_deed_for_mabel(online(fair_trades=True))
    assert "Send the offer" in Plain(game).open("sheet=quote&to=2&take=19").names
    for _gift in range(2):
        game.move(0, "offer", to=1, give={"cash": 75})
        game.move(1, "accept", by=0)
    game.rig(owners={1: MABELS_SEAT, 3: MABELS_SEAT})
    page = Plain(game).open("sheet=quote&to=2&take=1")
    assert "more than this table lets you pay" in page.text
    assert "Send the offer" not in page.names


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("to=2", "First tick what you want from Mabel."),
        ("to=2&take=6", "Mabel doesn’t own Turnip Street."),
        ("to=2&take=19&give=6", "doesn’t own Turnip Street."),
        ("to=1&take=6", "Review the offer"),
    ],
)
def test_what_cannot_be_asked_goes_back_to_the_draft(query, said):
    page = Plain(with_a_deed_for_mabel(online())).open(f"sheet=quote&{query}")
    assert said in page.text
    assert (ASK in page.names) == ("to=2" in query)


@pytest.mark.django_db(transaction=True)
def test_on_a_phone(site, phone):
    game = LocalGame(cpus=[("fenn", "hard"), *MABEL])
    game.rig(cash={0: 400}, owners={16: 0, 18: 0, 24: 0, 5: 0, 19: 1, 21: 1, 23: 1, 39: 1})
    page = phone(game.owner)
    page.goto(f"{site}{game.url}?sheet=draft&to=1")
    page.wait_for_selector("[data-online=true]")
    page.get_by_label("Lighthouse Road").last.check()
    check_page(page, "quote-draft")
    page.get_by_role("button", name=ASK).click()
    expect(page.get_by_role("dialog")).to_contain_text("I’d take Encore Avenue")
    check_page(page, "quote")
    page.get_by_role("button", name="Send the offer").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    [offer] = game.view(0).game.offers
    assert (offer.terms.give.deeds, offer.terms.take.deeds) == ((24,), (19,))
