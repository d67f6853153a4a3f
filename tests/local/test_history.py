"""What the browser's history holds after a player has used a shared device."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.local import LocalGame
from tests.support.people import client_for

SECRET = re.compile(r"(?<![\w.-])1,?229\b")


@pytest.mark.parametrize(
    ("way", "is_sent"), [("sockets", False), ("no sockets", True), ("no scripts", True)]
)
def test_back_and_forward_show_the_next_player_no_offer(site, phone, way, is_sent):
    game = LocalGame(3)
    game.take(0)
    page, addresses = phone(game.owner, java_script_enabled=way != "no scripts"), []
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    if way == "no sockets":
        page.route_web_socket(re.compile("socket"), lambda socket: socket.close())
    page.goto(site + game.url)
    if way == "sockets":
        page.wait_for_selector("[data-online=true]")
    sheet = page.locator("dialog[open]")
    page.get_by_role("link", name="Trade").click()
    sheet.get_by_role("link", name="Cleo").click()
    sheet.get_by_label("Bucks you give").fill("1229")
    for name in ("Review", "Change it", "Review"):
        sheet.get_by_role("button", name=name).click()
    expect(sheet).to_contain_text("1,229")
    if is_sent:
        sheet.get_by_role("button", name="Send the offer").click()
        expect(page.get_by_role("heading", name="Pass to Cleo")).to_be_visible()
    else:
        page.go_back()
    game.step(lambda engine, device: type(device)(1, shown=True))
    if way != "no scripts":
        page.wait_for_function("!history.state?.sheet")
    page.reload()
    seen = 0
    for step in [page.go_forward, *[page.go_back] * 4, page.go_forward]:
        step()
        if page.url.startswith(site):
            seen += 1
            expect(page.locator("body")).not_to_contain_text(SECRET)
            expect(page.locator("[value='1229']")).to_have_count(0)
    assert seen
    assert not SECRET.search(" ".join(addresses))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "terms"), [("rent_party", {"give_cash": "7"}), ("landlords", {"rent-0": "2"})]
)
def test_a_posted_draft_opens_only_for_its_seat_and_never_from_an_address(name, terms):
    game = LocalGame(3, game=name)
    game.step(lambda engine, device: type(device)(0, shown=True))
    client, draft = client_for(game.owner), {"sheet": "draft", "to": 2, **terms}
    typed = 'name="{}" value="{}"'.format(*next(iter(terms.items())))
    address = client.post(game.url, draft | {"look": ""}).url
    page = client.get(address).text
    assert typed in page
    assert 'id="draft" method="post"' in page
    assert not re.search(r'href="\?sheet=(card|review)', page)
    assert typed not in client.get(game.url, draft).text
    game.step(lambda engine, device: type(device)(1, shown=True))
    assert 'data-sheet data-shared="">' in client.get(address).text
