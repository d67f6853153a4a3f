"""A tap lands only on what the player saw, and a control that stood still takes one at once."""

import pytest
from playwright.sync_api import expect

from tests.guards.world import ticket_of
from tests.journeys.phones import go_to_table
from tests.pages import scenes
from tests.pages.thumb import DOUBLE_TAP, Thumb
from tests.support.browser import check_page
from tests.support.tables import Game


@pytest.fixture
def sit(site, phone):
    def open_table(game, sheet=""):
        page = phone(game.people[0], settling=True)
        thumb = Thumb(page)
        go_to_table(page, f"{site}{game.url}{sheet}")
        page.evaluate("""() => {
          window.sent = [];
          document.addEventListener("submit", ({ submitter }) => sent.push(submitter.innerText));
        }""")
        thumb.glance()
        return page, thumb

    return open_table


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_button_that_another_players_move_changed_waits_and_the_rest_do_not(sit, dice, later):
    game = scenes.open_bid(dice)
    page, thumb = sit(game)
    thumb.aim(page.locator(".raises button").first)
    game.move(1, "bid", bids={6: 300})
    expect(button(page, "Bid 301")).to_be_visible()
    thumb.wait(DOUBLE_TAP)
    thumb.tap()
    assert page.evaluate("sent") == []

    thumb.tap(page.get_by_role("link", name="Menu"))
    expect(page.get_by_role("dialog")).to_be_visible()
    # The second half of a double tap falls beside the new sheet, and must not close it.
    thumb.wait(DOUBLE_TAP)
    thumb.tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    thumb.glance()
    thumb.tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    thumb.glance()
    thumb.tap(button(page, "Bid 301"))
    assert page.evaluate("sent") == ["Bid 301"]


def test_a_double_tap_builds_once_and_a_deliberate_repeat_twice(sit):
    game = scenes.crowded()
    game.rig(houses={1: 1, 3: 2})
    page, thumb = sit(game, "?sheet=space&at=1")
    thumb.tap(button(page, "Build a house"))
    expect(page.get_by_role("dialog")).to_contain_text("2 houses, rent 30")
    thumb.wait(DOUBLE_TAP)
    thumb.tap()
    assert len(page.evaluate("sent")) == 1
    thumb.glance()
    thumb.tap()
    expect(page.get_by_role("dialog")).to_contain_text("3 houses, rent 90")


def test_enter_held_or_doubled_answers_one_decision(sit, dice):
    game = Game(2)
    page, thumb = sit(game)
    dice((3, 3))
    button(page, "Roll the dice").focus()
    page.keyboard.down("Enter")
    button(page, "Buy Turnip Street").focus()
    thumb.wait(DOUBLE_TAP)
    page.keyboard.up("Enter")
    page.keyboard.down("Enter")
    thumb.glance()
    page.keyboard.down("Enter")
    assert page.evaluate("sent") == ["Roll the dice"]
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    assert len(page.evaluate("sent")) == 2


def test_enter_goes_from_field_to_field_and_seals_nothing(sit, dice):
    page, thumb = sit(scenes.estate(dice), "?sheet=estate")
    fields = page.get_by_role("textbox").all()
    fields[0].fill("20")
    for field in fields:
        expect(field).to_be_focused()
        page.keyboard.press("Enter")
    expect(button(page, "Seal my bids")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("sent") == []
    thumb.glance()
    page.keyboard.press("Enter")
    assert page.evaluate("sent") == ["Seal my bids"]


def test_a_page_that_has_just_arrived_takes_no_tap_even_without_scripts(site, phone):
    page = phone(settling=True, java_script_enabled=False)
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto(site)
    link = page.get_by_role("link", name="Sign in").first
    expect(link).to_have_css("pointer-events", "none")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(link).to_have_css("pointer-events", "auto")


def ask_with(page, name):
    """Presses a button that brings a question, whose answer must be well clear of the thumb."""
    button(page, name).scroll_into_view_if_needed()
    asked = button(page, name).bounding_box()
    button(page, name).click()
    expect(button(page, "Yes, seal")).to_be_in_viewport(ratio=1)
    answer = button(page, "Yes, seal").bounding_box()
    assert answer["y"] + 2 * answer["height"] < asked["y"]


def test_the_emailed_page_asks_away_from_the_thumb_and_back_posts_nothing(site, phone, dice):
    game = scenes.estate(dice)
    game.rig(cash={0: 212})
    page = phone()
    page.goto(f"{site}{ticket_of(game.people[0], game.id)}?sheet=estate")
    fields = page.get_by_role("textbox")
    fields.nth(0).fill("150")
    fields.nth(1).fill("100")
    button(page, "Seal my bids").click()
    expect(page.get_by_role("alert")).to_have_text(
        "Your bids add up to 250, and you have only 212."
    )
    fields.nth(1).fill("50")
    ask_with(page, "Seal my bids")
    button(page, "Yes, seal 200").click()
    page.wait_for_url(lambda url: "sheet=" not in url)
    assert sum(game.view(0).game.auction.own_bids.values()) == 200
    assert page.go_back().request.method == "GET"


def test_a_wild_bid_is_asked_about_in_place_and_typing_withdraws_the_question(site, phone, dice):
    game = scenes.sealed_bid(dice)
    page = phone(game.people[0])
    go_to_table(page, site + game.url)
    page.get_by_label("Your bid").fill("1000")
    ask_with(page, "Seal my bid")
    check_page(page, "wild-bid")
    button(page, "Change it").click()
    expect(button(page, "Yes, seal")).to_have_count(0)
    ask_with(page, "Seal my bid")
    page.get_by_label("Your bid").fill("900")
    expect(button(page, "Yes, seal")).to_have_count(0)
    button(page, "Seal my bid").click()
    button(page, "Yes, seal 900").click()
    expect(page.locator(".dock")).to_contain_text("Your sealed bid: 900")
