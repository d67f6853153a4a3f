"""The rules page and a first game's tips, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.tables import Game


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("scripts", [True, False])
def test_demos_play_with_scripts_and_without(site, phone, scripts):
    page = phone(java_script_enabled=scripts, reduced_motion="no-preference")
    page.goto(f"{site}/rules/")
    roll, buy = page.locator("#try-roll"), page.locator("#try-buy")
    press(roll, "Roll the dice")
    expect(roll).to_contain_text("Ada rolled double")
    expect(roll.locator(".mark.sold")).to_have_count(1)
    expect(roll.locator("[data-region=marks]")).to_have_css("display", "contents")
    press(buy, "Sealed auction")
    buy.get_by_label("Your bid").fill("300")
    buy.get_by_label("Your bid").press("Enter")
    expect(buy.locator(".lesson")).to_contain_text("Ada paid 100 over the price")
    expect(buy).to_be_in_viewport()
    assert (page.url == f"{site}/rules/") == scripts


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_search_finds_a_ruling_and_axe_finds_nothing(site, phone, scheme):
    page = phone(color_scheme=scheme)
    page.goto(f"{site}/rules/")
    page.get_by_label("Search the rules").fill("Parting GIFTS")
    expect(page.locator(".question:visible")).to_have_count(1)
    expect(page.get_by_text("No parting gifts")).to_be_visible()
    page.get_by_label("Search the rules").fill("")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    check_page(page)


def test_search_takes_any_form_of_a_word_and_everyday_names(site, phone):
    page = phone()
    page.goto(f"{site}/rules/")
    asked = {
        "trades": ["trading", "TRADES", "traded", "swapping", "how do I swap properties?"],
        "auctions": ["auctions", "bidding", "Bidders", "auct"],
        "jail": ["prison", "jailed", "get out of gaol"],
        "mortgages": ["mortgaging", "loans", "unmortgage"],
        "bankruptcy": ["bankruptcy", "broke"],
        "board": ["utilities", "railroads"],
        "selling": ["sold hotels"],
        "leaving": ["quitting"],
        "cpus": ["bots"],
    }
    search = """(query) => {
      const field = document.querySelector("[data-search]");
      field.value = query;
      field.dispatchEvent(new Event("input"));
      return [...document.querySelectorAll(".question:not([hidden])")].map(({ id }) => id);
    }"""
    every = page.evaluate(search, "")
    for anchor, queries in asked.items():
        for query in queries:
            found = page.evaluate(search, query)
            assert anchor in found, query
            assert len(found) < len(every) * 2 / 3, query
    assert page.evaluate(search, "xylophones") == []


def test_the_page_ends_with_a_practice_game(site, phone):
    page = phone()
    page.goto(f"{site}/rules/")
    press(page, "Play a practice game")
    expect(page.locator(".players")).to_contain_text("Mabel")
    expect(page.locator(".players > li")).to_have_count(2)


def test_a_tip_shows_once_and_leaves_the_decision_where_it_is(site, phone, dice):
    game = Game(2)
    page = phone(game.people[0])
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    dice((3, 3), (1, 2))
    press(page, "Roll the dice")
    expect(page.locator(".tip")).to_contain_text("Buy its deed")
    buy = page.get_by_role("button", name="Buy Turnip Street for 100")
    expect(buy).to_be_in_viewport(ratio=1)
    place = buy.bounding_box()
    check_page(page)
    press(page, "Dismiss this tip")
    expect(page.locator(".tip")).to_have_count(0)
    assert buy.bounding_box() == pytest.approx(place, abs=1)

    buy.click()
    expect(page.locator("#cash-0")).to_have_text("1,400")
    page.reload()
    page.wait_for_selector("[data-online=true]")
    press(page, "Roll the dice")
    expect(page.get_by_role("button", name="Buy Apple Cart Alley for 120")).to_be_visible()
    expect(page.locator(".tip")).to_have_count(0)
