"""The table in a real browser: live updates, recovery, and no JavaScript at all."""

import re

import pytest
from playwright.sync_api import expect

from games.actions import broadcast
from games.models import Event
from tests.journeys.phones import go_to_table
from tests.pages import scenes
from tests.pages.wire import Wire
from tests.support.tables import Game
from tests.support.waiting import until


@pytest.fixture
def sit(site, phone):
    def open_table(game, seat=0, prepare=lambda page: None, **options):
        page = phone(game.people[seat], **options)
        prepare(page)
        go_to_table(page, site + game.url)
        page.evaluate("window.neverReloaded = true")
        return page

    return open_table


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_move_is_seen_and_announced_at_once(sit, dice):
    game = Game(2)
    mover, other = sit(game), sit(game, 1, reduced_motion="no-preference")
    dice((2, 4))
    button(mover, "Roll the dice").click()
    expect(other.locator(".crowd.at-6 #piece-0")).to_be_visible()
    expect(other.get_by_role("img", name="The dice show 2 and 4")).to_be_visible()
    expect(other.locator(".table [data-speaker]")).to_contain_text("landed on Turnip Street")
    button(mover, "Buy Turnip Street for 100").click()
    expect(other.locator("#cash-0")).to_have_text("1,400")
    expect(button(other, "Roll the dice")).to_be_visible()
    assert mover.evaluate("window.neverReloaded")


def test_an_update_leaves_typing_focus_and_the_sheet_alone(sit, dice):
    game = scenes.sealed_bid(dice)
    page = sit(game)
    bid = page.get_by_label("Your bid")
    bid.fill("12")
    game.move(2, "offer", to=0, give={"cash": 5})
    expect(page.locator("#offers")).to_be_visible()
    page.keyboard.type("34x")
    button(page, "Seal my bid").click()
    expect(page.get_by_role("alert").filter(has_text="the “x” in “1234x”")).to_be_visible()
    expect(bid).to_have_value("1234x")

    page.get_by_role("link", name="Trade", exact=True).click()
    page.get_by_role("dialog").get_by_role("link", name="2,210 in cash").click()
    page.get_by_label("Encore Avenue Theater").check()
    page.get_by_label("Bucks you give").fill("3")
    game.move(2, "mortgage", space=23)
    expect(page.locator("#take-23")).to_contain_text("Mortgaged")
    page.keyboard.type("00")
    button(page, "Review the offer").click()
    button(page, "Send the offer").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    terms = game.view(0).game.offers[0].terms
    assert (terms.give.cash, terms.take.deeds) == (300, (24,))


def test_a_sheet_closes_by_back_and_survives_a_reload(sit, site):
    game = scenes.crowded()
    page = sit(game)
    page.locator(".hill").get_by_role("link", name="Sawdust Row").click()
    button(page, "Build a house on Sawdust Row for 50").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 houses, rent 60")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("link", name="Menu").click()
    expect(page).to_have_url(f"{site}{game.url}?sheet=menu")
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("Ask for a pause")
    page.keyboard.press("Escape")
    expect(page).to_have_url(site + game.url)


def test_moves_made_offline_are_sent_on_return_with_what_was_missed(sit):
    game = scenes.crowded()
    page = sit(game)
    page.get_by_role("link", name="Deeds").click()
    mortgages = page.get_by_role("button", name="Mortgage").and_(page.locator(":enabled"))
    expect(mortgages.nth(1)).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_role("dialog").get_by_text("Offline.")).to_be_visible()
    expect(page.locator("dialog .undo")).to_be_in_viewport(ratio=0.9)
    game.move(2, "mortgage", space=23)
    before = game.view().game.mortgaged
    for number in 0, 1, 0:
        mortgages.nth(number).click()
    expect(page.locator("[data-moving]")).to_have_count(2)
    page.keyboard.press("Escape")
    for _tap in range(2):
        button(page, "Roll the dice").click()
    page.context.set_offline(False)
    expect(page.locator("#dice")).to_be_attached()
    page.locator(".since summary").click()
    expect(page.locator("#dice")).to_be_visible()
    expect(page.locator("#mark-23.mortgaged")).to_be_visible()
    expect(page.get_by_text("Offline.").first).to_be_hidden()
    expect(page.locator("[data-moving], .notice.error")).to_have_count(0)
    assert sum(game.view().game.mortgaged) == sum(before) + 2
    assert page.evaluate("window.neverReloaded")


def test_a_move_whose_answer_was_lost_is_not_doubled(sit):
    game, wire = scenes.crowded(), Wire()
    game.rig(houses={1: 1, 3: 2})
    page = sit(game, prepare=lambda page: (page.clock.install(), wire.install(page)))
    page.locator(".hill").get_by_role("link", name="Puddle Lane").click()
    build = button(page, "Build a house on Puddle Lane for 50")
    expect(build).to_be_visible()
    wire.deaf = True
    build.click()
    until(lambda: page.evaluate("1") and game.view().game.houses[1] == 2)
    page.clock.fast_forward(5000)
    wire.deaf = False
    expect(page.get_by_role("dialog")).to_contain_text("2 houses, rent 30")
    expect(page.locator("[data-moving]")).to_have_count(0)
    assert (len(wire.sockets), game.view().game.houses[1]) == (2, 2)


def test_moves_fall_back_to_plain_posts_when_only_sockets_are_down(sit, dice):
    game, wire = Game(2), Wire()
    page = sit(game, prepare=wire.install)
    wire.cut()
    dice((2, 4))
    button(page, "Roll the dice").click()
    button(page, "Buy Turnip Street for 100").click()
    expect(page.locator("#cash-0")).to_have_text("1,400")
    assert Event.objects.filter(how="hand").count() == 2


def test_coming_back_to_the_foreground_catches_up(sit, monkeypatch):
    game = Game(2)
    page = sit(game, 1)
    monkeypatch.setattr(broadcast, "tables_changed", lambda *change: None)
    game.move(0, "roll")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#dice")).to_be_visible(timeout=15_000)


def test_the_clock_is_right_on_a_phone_whose_own_is_not(sit):
    page = sit(scenes.live(), prepare=lambda page: page.clock.set_system_time("2031-05-05T10:00"))
    # Playwright's clock hides when the page came, so the time is known only from the first frame.
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^([3-8]\d|90)$"))
    page.context.set_offline(True)
    expect(page.get_by_role("timer")).to_have_text("–")
    page.context.set_offline(False)
    expect(page.get_by_role("timer")).not_to_have_text("–")


def test_a_turn_with_javascript_off(site, phone, dice):
    game = Game(2)
    page = phone(game.people[0], java_script_enabled=False)
    page.goto(site + game.url)
    dice((2, 4))
    button(page, "Roll the dice").click()
    button(page, "Buy Turnip Street for 100").click()
    page.locator(".log").get_by_role("link", name="Turnip Street").click()
    button(page, "Mortgage Turnip Street for 50").click()
    expect(page.get_by_role("dialog")).to_contain_text("Mortgaged, no rent")
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
