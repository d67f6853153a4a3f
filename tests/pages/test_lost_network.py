"""The network goes and comes back, and the browser is told of neither."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.support.proxy import Proxy
from tests.journeys.phones import button, go_to_table, link
from tests.pages import scenes
from tests.pages.wire import Wire
from tests.party.test_visit import OLD_MARKET, small_market
from tests.support.browser import check_page, sign_in
from tests.support.tables import Game
from tests.support.waiting import until


@pytest.fixture
def line(site):
    with Proxy() as proxy:
        proxy.site_port = urlsplit(site).port
        yield proxy


def test_a_table_says_that_it_is_cut_off_and_comes_back_by_itself(line, phone):
    game = scenes.crowded()
    page = go_to_table(phone(game.people[0]), line.url + game.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("window.neverReloaded = true")
    notice = page.get_by_text("Offline.").first

    # With no tap to go unanswered, only an echo finds the silence this soon.
    line.set_silent(True)
    game.move(2, "mortgage", space=23)
    expect(notice).to_be_visible()
    with page.expect_response(lambda answer: answer.request.method == "HEAD"):
        line.set_silent(False)
    expect(page.locator("#mark-23.mortgaged")).to_be_visible()
    expect(notice).to_be_hidden()
    assert page.evaluate("window.neverReloaded")

    line.kill()
    page.reload()
    expect(page.get_by_role("heading", name="The town is out of reach")).to_be_visible()
    line.start()
    expect(page.locator("[data-online=true]")).to_be_visible()


def seal_on_a_dead_line(line, phone, game, price):
    page = go_to_table(phone(game.people[0]), line.url + game.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    line.kill()
    page.get_by_label("Your price for Old Market").fill(price)
    button(page, "Seal my prices").tap()
    return page


def is_forgotten(page):
    return "bid-" not in page.evaluate("JSON.stringify(sessionStorage)")


def leave_for_the_offline_page(page):
    link(page, "Games").click()
    expect(page.get_by_role("heading", name="The town is out of reach")).to_be_visible()


def test_a_waiting_bid_cannot_be_changed_and_outlives_its_page(line, phone):
    game = small_market(3)
    page = seal_on_a_dead_line(line, phone, game, "400")
    expect(page.get_by_text("Offline.").first).to_be_in_viewport(ratio=1)
    price = page.get_by_label("Your price for Old Market")
    price.press_sequentially("0")
    page.get_by_role("button", name="More for Old Market").tap(force=True)
    expect(price).to_have_value("400")
    check_page(page, "waiting-bid")

    leave_for_the_offline_page(page)
    line.start()
    expect(page.get_by_role("heading", name="Your games")).to_be_visible()
    until(lambda: is_forgotten(page))
    assert game.view(0).game.market.own_prices == {OLD_MARKET: 400}
    expect(page.get_by_role("heading", name="Waiting on you")).to_have_count(0)


def test_a_reloaded_table_shows_its_waiting_bid_and_then_why_it_was_refused(line, phone):
    page = seal_on_a_dead_line(line, phone, small_market(3), "319")
    wire = Wire()
    wire.up = False
    wire.install(page)
    page.context.route("**/frame*", lambda route: route.abort())
    page.reload()
    line.start()
    price = page.get_by_label("Your price for Old Market")
    expect(price).to_have_value("319")
    expect(price).not_to_be_editable()
    expect(page.locator("[data-moving]")).to_have_text("Seal my prices")

    wire.up = True
    expect(page.locator(".errorlist")).to_have_text("A price for Old Market is at least 320.")
    expect(price).to_be_editable()
    expect(price).to_have_value("319")


def test_another_page_says_that_a_waiting_bid_was_refused(line, phone):
    game = small_market(3)
    page = seal_on_a_dead_line(line, phone, game, "319")
    leave_for_the_offline_page(page)
    line.start()
    expect(link(page, "A move that was waiting")).to_have_attribute("href", game.url)
    expect(page.get_by_role("heading", name="Your games")).to_be_visible()
    check_page(page, "waiting-move-refused")


@pytest.mark.parametrize("path", ["/", "the table"])
def test_a_waiting_bid_is_neither_sent_nor_shown_for_another_person(line, phone, path):
    game = small_market(3)
    page = seal_on_a_dead_line(line, phone, game, "400")
    page.goto("about:blank")
    sign_in(page.context, game.people[1], line.url)
    line.start()
    page.goto(line.url + path.replace("the table", game.url))
    until(lambda: is_forgotten(page))
    assert not game.view().game.market.answered
    expect(page.locator("[readonly], .notice.warning:visible")).to_have_count(0)


def test_an_offer_a_sheet_and_a_message_show_that_they_are_on_their_way(line, phone):
    game = Game(2)
    game.rig(owners={1: 1})
    page = go_to_table(phone(game.people[0]), f"{line.url}{game.url}?sheet=draft&to=1")
    page.get_by_role("checkbox", name="Puddle Lane").check()
    review = button(page, "Review the offer")
    line.set_silent(True)
    review.tap()
    expect(review).to_have_css("cursor", "progress")
    line.start()
    line.set_silent(False)

    send = button(page, "Send the offer")
    expect(send).to_be_visible()
    line.kill()
    send.tap()
    page.get_by_text("Change it").tap(force=True)
    check_page(page, "waiting-offer")
    line.start()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert len(game.view(1).game.offers) == 1

    link(page, "Chat").tap()
    line.set_silent(True)
    page.get_by_label("Your message").fill("Deal?")
    button(page, "Send").tap()
    expect(page.locator("[data-words='Deal?']")).to_be_in_viewport()
    check_page(page, "waiting-message")
    line.kill()
    expect(page.get_by_text("That may not have been sent.")).to_be_visible()
    expect(page.locator("[data-words]")).to_have_count(0)
