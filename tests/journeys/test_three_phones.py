"""A Quick game from the invite to the winner, on a real server with its days sped up."""

import re

from playwright.sync_api import expect

from tests.journeys.phones import (
    answer,
    button,
    confirm_address,
    dock,
    is_over,
    link,
    offered,
    press,
    version,
)
from tests.support.browser import check_page
from tests.support.smtp import text_of
from tests.support.waiting import until

SECONDS_A_TURN = 25


def in_step(phones):
    until(lambda: len({version(page) for page in phones}) == 1, what="every phone to catch up")


def play_until(phones, condition):
    def step():
        in_step(phones)
        if found := condition():
            return found
        any(answer(page) for page in phones)
        return None

    return until(step, 900, "the game to get there")


def can(page, name):
    return any(label.startswith(name) for label in offered(page))


def sit_down(server, phone, smtp):
    ada, ben, cleo = phones = [
        phone(timezone_id=zone) for zone in ("UTC", "Asia/Tokyo", "America/Lima")
    ]
    ada.goto(server.url)
    check_page(ada, "landing")
    link(ada, "Start a game with friends").click()
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_label("8 hours", exact=True).check()
    expect(ada.get_by_role("switch", name="Overnight grace")).to_be_checked()
    expect(ada.get_by_role("radio", name="Party")).to_be_checked()
    ada.get_by_role("radio", name="Quick").check()
    check_page(ada, "new-room")
    button(ada, "Create the room").click()
    invite = ada.locator("#invite-link").inner_text()

    ben.goto(invite)
    check_page(ben, "invite")
    cleo.goto(server.url)
    cleo.get_by_label("Have a room code?").fill("-".join(invite.split("/")[-2].lower()))
    button(cleo, "Join").click()
    for page, name in ((ben, "Ben"), (cleo, "Cleo")):
        page.get_by_label("Your name").fill(name)
        button(page, "Sit down").click()
    expect(button(ada, "Start with 3 players")).to_be_visible()
    check_page(ada, "lobby")
    for page, name in zip(phones, ("ada", "ben", "cleo"), strict=True):
        confirm_address(page, smtp, f"{name}@example.org")
        expect(page.get_by_role("heading", name="At the table")).to_be_visible()
    button(ada, "Start with 3 players").click()
    for page in phones:
        expect(page.locator("[data-online=true]")).to_be_visible()
    return dict(zip(phones, ("Ada", "Ben", "Cleo"), strict=True))


def auction(names):
    phones = list(names)
    decliner = play_until(phones, lambda: next((one for one in phones if can(one, "Buy ")), None))
    press(decliner, "Auction it")
    high, low = (page for page in phones if page is not decliner)
    for page, amount in ((high, "137"), (low, " 20 ")):
        page.get_by_role("textbox", name="Your bid").fill(amount)
        press(page, "Seal my bid")
    in_step(phones)
    assert "137" not in decliner.locator("body").inner_text()
    press(decliner, "Pass")
    for page in phones:
        winner = "You" if page is high else names[high]
        expect(page.locator("[data-region=log]")).to_contain_text(
            re.compile(f"{winner} won .* 137")
        )


def trade(names):
    maker, taker, onlooker = names
    link(maker, "Trade").click()
    maker.get_by_role("dialog").get_by_role("link", name=re.compile(f"^{names[taker]}")).click()
    maker.get_by_role("group", name="You get").get_by_role("checkbox").first.check()
    maker.get_by_role("textbox", name="Bucks you give").fill("111")
    button(maker, "Review the offer").click()
    button(maker, "Send the offer").click()
    link(taker, f"See {names[maker]}’s offer").click()
    button(taker, "Accept").click()
    expect(onlooker.locator("[data-region=log]")).to_contain_text("111")


def miss_a_turn(names, smtp):
    phones = list(names)
    absent = play_until(phones, lambda: next((one for one in phones if can(one, "Roll")), None))
    table, address = absent.url, f"{names[absent].lower()}@example.org"
    absent.goto("about:blank")
    others = [page for page in phones if page is not absent]
    mail = until(lambda: [one for one in smtp.to(address) if "missed" in one["Subject"]], 90)
    assert "forfeit" in text_of(mail[0])
    expect(others[0].locator("[data-region=log]")).to_contain_text(f"{names[absent]} missed a turn")
    absent.goto(table)
    expect(absent.locator("[data-online=true]")).to_be_visible()


def test_three_phones_play_a_quick_game_from_invite_to_winner(smtp, serve, phone):
    server = serve(
        EMAIL_URL=smtp.url,
        RENTPARTY_CLOCK_SPEED=8 * 3600 / SECONDS_A_TURN,
        RENTPARTY_LOBBY_HOURS=720,
    )
    names = sit_down(server, phone, smtp)
    phones = list(names)
    auction(names)
    trade(names)
    miss_a_turn(names, smtp)
    play_until(phones, lambda: is_over(phones[0]))

    results = {page.locator("#finale-title").inner_text() for page in phones}
    assert len(results) == 1
    winner = next(page for page in phones if names[page] in next(iter(results)))
    expect(dock(winner)).to_contain_text("Well played")
    check_page(winner, "final")
    winner.goto(server.url)
    expect(winner.get_by_text("You won")).to_be_visible()
    check_page(winner, "home")
    assert "1 tables match" in server.manage("verify")
