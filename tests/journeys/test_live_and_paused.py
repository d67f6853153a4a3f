"""A live room on real clocks, and a pause that runs to its final call."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.phones import button, dock, go_to_table, link, press
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import Game


def sit(game, site, phone):
    return [go_to_table(phone(person), site + game.url) for person in game.people]


@pytest.mark.stack
def test_a_live_game_with_an_open_auction_and_a_spectator(site, phone, dice, later):
    game = Game(2, mode="live")
    first, second = sit(game, site, phone)
    watcher = phone(make_person("Wes"))
    watcher.goto(game.table.watch_url)
    button(watcher, "Watch this game").click()
    expect(dock(watcher)).to_contain_text("You are watching")
    expect(first.get_by_role("timer")).to_have_text(re.compile(r"\d"))

    dice((2, 4))
    press(first, "Roll")
    press(first, "Auction it")
    press(second, "Bid 10|10")
    press(first, "Bid 60|60")
    check_page(second, "live-auction")
    later(seconds=10)
    expect(watcher.locator("[data-region=log]")).to_contain_text(
        re.compile("won Turnip Street.* 60")
    )
    press(first, "End turn")

    dice((4, 6))
    later(seconds=90)
    expect(first.locator("[data-region=log]")).to_contain_text("strike 1 of 3")
    second.reload()
    expect(dock(second)).to_contain_text(f"Waiting for {game.people[0].name}")
    assert dock(watcher).get_by_role("button").count() == 0


def test_a_pause_runs_to_the_final_call(site, phone, later):
    game = Game(3)
    first, second, third = sit(game, site, phone)
    absent = game.people[2].name
    link(first, "Menu").click()
    link(first, "Ask for a pause").click()
    first.get_by_role("textbox", name=re.compile("note|why", re.I)).fill("Exams <b>all</b> week")
    first.get_by_role("dialog").get_by_role("button", name=re.compile("pause")).click()
    expect(dock(second)).to_contain_text("Exams <b>all</b> week")
    check_page(second, "pause-vote")
    press(second, "Agree to pause")
    press(third, "Agree to pause")
    third.close()

    press(first, "I’m ready")
    press(second, "I’m ready")
    expect(dock(first)).to_contain_text("Seats are safe until")
    later(days=14)
    link(first, "Final call").click()
    first.get_by_role("dialog").get_by_role("button", name=re.compile("final call")).click()
    expect(dock(second)).to_contain_text(f"Waiting for {absent} to be ready")
    expect(dock(second)).to_contain_text("forfeits")
    check_page(second, "final-call")
    later(hours=48)
    expect(button(first, "Roll the dice")).to_be_visible()
    expect(second.locator("[data-region=log]")).to_contain_text(
        f"final call ended without {absent}"
    )


def test_an_emailed_link_plays_a_turn_in_a_browser_with_no_cookies(site, phone, dice):
    game, page = Game(3), phone()
    page.goto(site + game.people[0].notices.get(is_open=True).mail_path)
    dice((2, 4))
    button(page, "Roll the dice").click()
    check_page(page, "mail-link")
    button(page, "Buy Turnip Street for 100").click()
    expect(dock(page)).to_contain_text("bought Turnip Street")
    check_page(page, "mail-link-done")
    assert page.context.cookies()[0]["name"] == "tz"
