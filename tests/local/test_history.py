"""What the browser's history holds after a player has used a shared device."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.local import LocalGame
from tests.support.waiting import until

# Ada's card, the terms of her draft, and her bid.
SECRET = re.compile(r"Long.Lunch|Her side|(?<![\w.-])1,?(229|337)\b", re.IGNORECASE)
_ON_SCREEN = """document.readyState === "complete" && document.querySelector(".dock") && [
  document.body.innerText,
  ...[...document.querySelectorAll("input[inputmode]")].map((field) => field.value),
  document.querySelector("[value=nay]:checked") && "Her side",
].join(" ")"""


def screens_in_history(page, site):
    """Playwright loses track of a page that comes out of that cache, so this asks Chromium."""
    chromium = page.context.new_cdp_session(page)

    def read(expression):
        with suppress(Error):  # The page is on its way out.
            return chromium.send("Runtime.evaluate", {"expression": expression})["result"].get(
                "value"
            )

    entries = chromium.send("Page.getNavigationHistory")["entries"]
    ours = [entry for entry in entries if entry["url"].startswith(site)]
    for entry in [*ours[::-1], *ours[1:]]:
        chromium.send("Page.navigateToHistoryEntry", {"entryId": entry["id"]})

        def arrived(entry=entry):
            now = chromium.send("Page.getNavigationHistory")
            return now["entries"][now["currentIndex"]]["id"] == entry["id"] and read(_ON_SCREEN)

        yield until(arrived)


@pytest.mark.parametrize("way", ["sockets", "no sockets", "no scripts"])
def test_back_and_forward_show_the_next_player_no_hand_bid_or_draft(site, phone, way):
    game = LocalGame(3, game="landlords", rules={"turn_order": False})
    game.rig(hands=[["long_lunch"], [], []], pile=["admin_fee"] * 20, rent=[2000, 10, 10])
    while game.view().game.phase == "draw":
        seat = next(iter(game.view().asks))
        game.step(lambda engine, device, seat=seat: type(device)(seat, shown=True))
        game.move(seat, "end_turn")
    game.step(lambda engine, device: type(device)(0, shown=True))
    page = phone(game.owner, back_cache=True, java_script_enabled=way != "no scripts")
    addresses = []
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    page.on("request", lambda sent: addresses.extend([sent.url, sent.headers.get("referer", "")]))
    if way == "no sockets":
        page.route_web_socket(re.compile("socket"), lambda socket: socket.close())
    page.goto(site + game.url)
    if way == "sockets":
        page.wait_for_selector("[data-online=true]")
    sheet = page.locator("dialog[open]")

    def close():
        sheet.get_by_role("link", name="Close").click()
        expect(sheet).to_have_count(0)

    page.get_by_role("button", name="Long Lunch").click()
    expect(sheet).to_contain_text("Long Lunch")
    close()
    page.get_by_role("link", name="Deals").click()
    sheet.get_by_role("link", name="Cleo").click()
    sheet.get_by_label("Rent now").first.fill("1229")
    sheet.get_by_role("button", name="Read it back").click()
    expect(sheet).to_contain_text("1,229")
    if way == "no sockets":
        with page.expect_response(re.compile("/frame")):
            pass
    close()
    page.get_by_role("link", name=re.compile("pledge")).click()
    sheet.get_by_text("Nay", exact=True).click()
    sheet.get_by_label("Rent to pledge").fill("1337")
    sheet.get_by_role("button", name="Seal my answer").click()
    page.get_by_role("button", name="I’m Ben").click()
    expect(page.get_by_role("link", name=re.compile("pledge"))).to_be_visible()

    screens = list(screens_in_history(page, site))
    page.close()
    assert len(screens) > 1
    assert [found[0] for screen in screens if (found := SECRET.search(screen))] == []
    assert not SECRET.search(" ".join(addresses))
