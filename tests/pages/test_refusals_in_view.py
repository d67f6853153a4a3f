"""On a phone, a refusal is on the screen beside its field, which has the focus."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.journeys.phones import button, go_to_table, link
from tests.pages import scenes
from tests.pages.wire import Wire
from tests.support.browser import check_page


def expect_refusal(page, name, typed, why):
    field = page.locator(f"[name={name}]")
    expect(field).to_be_focused()
    expect(field).to_have_value(typed)
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(why))
    for part in field, page.locator(".errorlist"):
        expect(part).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_house_rule_is_refused_where_it_was_typed(site, phone, has_scripts):
    page = phone(java_script_enabled=has_scripts)
    page.goto(site + reverse("new_room"))
    page.get_by_text("Add house rules").click()
    page.get_by_label("Starting bucks").fill("50")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Your name").focus()
    button(page, "Create the room").press("Enter")
    expect_refusal(page, "starting_bucks", "50", "Type a number from 100 to 10,000")


def test_a_refusal_at_the_table_outlasts_updates_and_goes_with_its_cause(site, phone, dice):
    game = scenes.sealed_bid(dice)
    page = go_to_table(phone(game.people[0]), site + game.url)
    page.get_by_label("Your bid").fill("$5,000")
    button(page, "Seal my bid").click()
    expect_refusal(page, "bid-6", "$5,000", "You can bid 1,240 at most")
    game.move(2, "offer", to=0, give={"cash": 5})
    expect(page.locator("#offers")).to_be_visible()
    expect_refusal(page, "bid-6", "$5,000", "You can bid 1,240 at most")
    check_page(page, "refused-bid")

    page.locator("[data-chat-opener]").click()
    button(page, "Send").click()
    expect_refusal(page, "text", "", "Type a message")
    page.keyboard.press("Escape")

    link(page, "Menu").click()
    link(page, "Ask for a pause").click()
    page.get_by_label("Back on").press("1")
    button(page, "Ask everyone to pause").click()
    expect_refusal(page, "return_on", "", "Pick a day")
    page.keyboard.press("Escape")

    page.get_by_label("Your bid").fill("60.00")
    button(page, "Seal my bid").click()
    expect(page.get_by_text("Your sealed bid: 60.")).to_be_visible()
    expect(page.locator("[aria-invalid=true], .errorlist")).to_have_count(0)


def test_a_markets_slider_reads_a_price_as_the_server_does(site, phone, dice):
    game = scenes.market(dice)
    page = go_to_table(phone(game.people[0]), site + game.url)
    lot = page.locator(".lot:has(.slider)").first
    field, slider = lot.locator(".price input"), lot.locator("[type=range]")
    field.fill("1")
    button(page, "Seal my prices").click()
    expect_refusal(page, field.get_attribute("name"), "1", ".")
    check_page(page, "refused-price")
    price = int(slider.get_attribute("min")) + 3 * int(slider.get_attribute("step"))
    field.fill(f"${price}.00")
    expect(slider).to_have_value(str(price))


def test_a_question_goes_with_its_auction(site, phone, dice):
    game = scenes.sealed_bid(dice)
    page = go_to_table(phone(game.people[0]), site + game.url)
    page.get_by_label("Your bid").fill("1000")
    button(page, "Seal my bid").click()
    expect(button(page, "Yes, seal")).to_be_visible()
    for seat in list(game.view().asks):
        game.move(seat, "pass")
    expect(button(page, "Yes, seal")).to_have_count(0)


def test_a_price_that_was_refused_on_a_plain_post_stays_when_the_socket_opens(site, phone, dice):
    game, wire = scenes.sealed_bid(dice), Wire()
    page = phone(game.people[0])
    wire.up = False
    wire.install(page)
    page.goto(site + game.url)
    page.get_by_label("Your bid").fill("5000")
    with page.expect_navigation():
        button(page, "Seal my bid").click()
    wire.up = True
    expect(page.locator("[data-online=true]")).to_be_visible()
    expect_refusal(page, "bid-6", "5000", "You can bid 1,240 at most")
