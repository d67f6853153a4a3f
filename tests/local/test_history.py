"""What the browser's history holds after a player has used a shared device."""

import re
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

import pytest
from playwright.sync_api import Error, Page, expect

from tests.journeys.phones import go_to_table
from tests.support.local import LocalGame
from tests.support.waiting import until

# Ada's card, the terms of her draft, and her bid.
SECRET = re.compile(r"Long.Lunch|(?<![\w.-])(1,?229|137)\b", re.IGNORECASE)
_PLACE = "navigation.currentEntry.index"
_ON_SCREEN = """document.readyState === "complete" && document.querySelector(".dock") && [
  document.body.innerText,
  ...[...document.querySelectorAll("input[inputmode]")].map((field) => field.value),
].join(" ")"""


def screens_in_history(page):
    """Back through every page, and Forward again.

    Playwright loses track of a page that comes out of the browser's cache, so this asks Chromium.
    """
    chromium = page.context.new_cdp_session(page)

    def read(place):
        with suppress(Error):  # The page is on its way out.
            expression = f"{_PLACE} === {place} && {_ON_SCREEN}"
            return chromium.send("Runtime.evaluate", {"expression": expression})["result"].get(
                "value"
            )

    entries = chromium.send("Page.getNavigationHistory")["entries"]
    ours = [entry["id"] for entry in entries if entry["url"].startswith("http")]
    for place in [*reversed(range(page.evaluate(_PLACE))), 1]:
        chromium.send("Page.navigateToHistoryEntry", {"entryId": ours[place]})
        yield until(partial(read, place))


def look_at_a_card_and_draft_a_deal(page):
    sheet = page.locator("dialog[open]")
    page.get_by_role("button", name="Long Lunch").click()
    sheet.get_by_role("link", name="Close").click()
    page.get_by_role("link", name="Deals").click()
    sheet.get_by_role("link", name="Cleo").click()
    sheet.get_by_label("Cash now").first.fill("1229")
    sheet.get_by_role("button", name="Read it back").click()
    expect(sheet).to_contain_text("1,229")


def hand_on(page, move):
    page.get_by_role("button", name=move).click()
    page.get_by_role("button", name="I’m Ben").click()
    expect(page.get_by_role("link", name="Pass the device")).to_be_visible()


@pytest.mark.parametrize("way", ["sockets", "no sockets", "no scripts"])
def test_back_and_forward_show_the_next_player_no_hand_bid_or_draft(site, phone, dice, way):
    landlords = LocalGame(3, game="landlords")
    landlords.rig(hands=[["long_lunch"], [], []], pile=["admin_fee"] * 20, rent=[2000, 10, 10])
    landlords.take(0)
    auction = LocalGame(3, owner=landlords.owner, rules={"sealed_bids": True})
    auction.take(0)
    dice((2, 4))
    auction.move(0, "roll")
    auction.move(0, "decline")
    auction.take(0)

    page = phone(auction.owner, back_cache=True, java_script_enabled=way != "no scripts")
    addresses = []
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    page.on("request", lambda sent: addresses.extend([sent.url, sent.headers.get("referer", "")]))
    if way == "no sockets":
        page.route_web_socket(re.compile("socket"), lambda socket: socket.close())
    arrive = go_to_table if way == "sockets" else Page.goto

    arrive(page, site + auction.url)
    page.get_by_label("Your bid").fill("137")
    hand_on(page, "Seal my bid")
    arrive(page, site + landlords.url)
    look_at_a_card_and_draft_a_deal(page)
    if way == "no sockets":
        page.wait_for_event("request", lambda sent: "/frame" in sent.url)
    if way == "sockets":
        page.go_back()
    else:
        page.get_by_role("link", name="Close").click()
    hand_on(page, "End turn")
    assert not SECRET.search(page.evaluate("JSON.stringify(sessionStorage)"))
    if way == "sockets":
        # Forward leads to where the draft was, finds nothing there, and steps back.
        place = page.evaluate(_PLACE)
        page.go_forward()
        until(lambda: page.evaluate(_PLACE) == place)
        assert not SECRET.search(page.evaluate(_ON_SCREEN))

    screens = list(screens_in_history(page))
    page.close()
    assert len(screens) > 1
    assert [found[0] for screen in screens if (found := SECRET.search(screen))] == []
    assert [address for address in addresses if SECRET.search(unquote(address))] == []
