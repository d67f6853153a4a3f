import json
import re

from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.local import LocalGame, with_coins


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def play_turns(page, count):
    """Taps the way out of each decision: the dock's main button, or Pass in an auction."""
    buttons = page.locator(".dock form:has([name=decision]) button:enabled")
    choice = buttons.filter(has_text=re.compile("^(Roll|Auction|Pass|End turn|Buy)")).first
    while count:
        choice.wait_for()
        decision = page.locator(".dock [name=decision]").first.input_value()
        count -= choice.inner_text() == "End turn"
        choice.click()
        expect(page.locator(f".dock [name=decision][value='{decision}']")).to_have_count(0)


def test_two_taps_lead_to_a_cpu_game_that_outlives_its_server(serve, phone):
    server, page = serve(), phone()
    page.goto(server.url)
    tap(page, "Play against CPUs", "link")
    check_page(page, "solo-form")
    tap(page, "Start the game")
    page.wait_for_selector("[data-online=true]")
    expect(page.locator(".player", has_text="Mabel")).to_contain_text("Normal")
    tap(page, "Menu", "link")
    tap(page, "Speed the CPUs up")
    play_turns(page, 1)
    server.kill()
    server.start()
    page.wait_for_selector("[data-online=true]")
    play_turns(page, 1)
    expect(page.locator(".headline h1")).to_contain_text(re.compile("Round [23]"))


def test_neither_the_socket_nor_back_gives_a_sealed_bid_or_an_offer_away(site, phone, dice):
    game = LocalGame(3, rules={"sealed_bids": True})
    page, frames = phone(game.owner), []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    page.goto(site)
    page.locator(".game-card").click()
    page.wait_for_selector("[data-online=true]")
    dice((2, 4))
    for name in ("I’m Ada", "Roll the dice", "Auction", "I’m Ada"):
        tap(page, name)
    page.get_by_label("Your bid").fill("1337")
    tap(page, "Seal my bid")
    tap(page, "Yes, seal")
    expect(page.get_by_role("heading", name="Pass to Ben")).to_be_visible()
    check_page(page, "hand-off")

    tap(page, "I’m Ben")
    expect(page.get_by_label("Your bid")).to_have_value("")
    tap(page, "Trade", "link")
    page.locator("dialog[open]").get_by_role("link", name="Cleo").click()
    page.locator("dialog[open] input[inputmode]").first.fill("1229")
    tap(page, "Review")
    expect(page.locator("dialog[open]")).to_contain_text("1,229")
    tap(page, "Send the offer")
    expect(page.get_by_role("heading", name="Pass to Cleo")).to_be_visible()
    page.wait_for_url(site + game.url)

    secret = re.compile(r"(?<![\w.-])1,?(337|229)\b")
    assert not secret.search(page.content())
    for step in (page.go_forward, page.go_back, page.go_back, page.go_forward):
        step()
        assert not secret.search(page.url + page.content())
    expect(page.get_by_role("heading", name="Pass to Cleo")).to_be_visible()
    hand_off = next(number for number, frame in enumerate(frames) if "Pass to Cleo" in frame)
    drawn = [json.loads(frame).get("regions") for frame in frames[hand_off:]]
    assert not secret.search(str(drawn))


def test_dice_bought_in_the_shop_are_rolled_at_the_table(site, phone):
    person = with_coins(200)
    page = phone(person, color_scheme="dark")
    page.goto(site)
    tap(page, "Shop", "link")
    check_page(page, "shop")
    tap(page, "Starry Night", "link")
    tap(page, "Buy it for 180 coins")
    expect(page.locator(".purse")).to_contain_text("20")
    check_page(page, "shop-item")
    page.goto(site + LocalGame(cpus=[("olive", "easy")], owner=person).url)
    tap(page, "Roll the dice")
    expect(page.locator(".die").first).to_have_css("stroke", "rgb(255, 224, 138)")
