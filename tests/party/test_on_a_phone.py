"""A market under a thumb, and its reveal."""

from playwright.sync_api import expect

from tests.journeys.phones import go_to_table, version
from tests.party.test_visit import OLD_MARKET, orders_of, small_market
from tests.support.waiting import until


def test_a_price_is_slid_quoted_sealed_and_revealed_once(site, phone):
    game = small_market(3)
    page = go_to_table(phone(game.people[0]), site + game.url)
    expect(page.get_by_role("link", name="See the sets")).to_be_in_viewport(ratio=1)
    price, quote = page.get_by_label("Your price for Old Market"), page.locator("#quote-6")

    page.get_by_role("button", name="More for Old Market").tap()
    expect(price).to_have_value("320")
    page.get_by_role("button", name="Less for Old Market").tap()
    expect(price).to_have_value("")
    slider = page.get_by_role("slider", name="Old Market")
    slider.fill("390")
    slider.press("ArrowRight")
    expect(quote).to_contain_text("you pay 275 for the deeds that you lack. Your tab grows by 83.")
    page.get_by_text("Where to build, and how much cash to keep").tap()
    page.get_by_role("radio", name="Old Market").check()

    game.move(1, "bid", bids={OLD_MARKET: 390})
    game.move(2, "pass")
    expect(page.locator(".player.awaited")).to_have_count(1)
    expect(slider).to_have_value("400")
    expect(quote).to_contain_text("you pay 275 ")

    page.get_by_role("button", name="Seal my prices").tap()
    reveal = page.get_by_role("dialog", name="The envelopes, please!")
    expect(reveal).to_contain_text("You won Old Market!")
    assert orders_of(game, 0).build_first == "Old Market"

    # What plays behind the envelopes has not been watched.
    game.move(1, "offer", to=0, give={"cash": 1})
    game.move(0, "accept", by=1)
    until(lambda: version(page) >= game.table.version, what="the page")
    page.get_by_role("button", name="Carry on").tap()
    expect(page.locator(".since-headlines")).to_contain_text("1 buck")
    go_to_table(page, site + game.url)
    expect(page.locator("[data-reveal]")).to_have_js_property("open", False)


def test_a_quote_for_both_prices_does_not_move_the_button(site, phone):
    page = go_to_table(phone((game := small_market()).people[0]), site + game.url)
    both = page.locator("#quote-both")
    height = both.bounding_box()["height"]
    for lot in "Old Market", "School Hill":
        page.get_by_label(f"Your price for {lot}").fill("480")
    expect(both.get_by_text("If both of your prices win")).to_be_visible()
    expect(both.get_by_text("If both win")).to_be_hidden()
    assert both.bounding_box()["height"] == height
