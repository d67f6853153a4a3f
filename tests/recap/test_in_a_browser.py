import re

from playwright.sync_api import expect

from games.actions import local
from tests.recap.played import Played
from tests.support.browser import check_page
from tests.support.local import MABEL, LocalGame


def test_scrubbing_stepping_and_playing(site, phone):
    game = Played(6).play(120)
    last = game.table.version
    page = phone(game.people[0])
    page.goto(f"{site}{game.url}replay/")

    def shows(move):
        expect(page.locator("[data-shown]")).to_have_attribute("data-shown", str(move))

    page.get_by_role("link", name="Next move").click()
    shows(2)
    expect(page.get_by_role("status", name="This move")).to_contain_text("rolled")
    page.keyboard.press("ArrowRight")
    shows(3)
    page.get_by_role("slider").press("End")
    shows(last)
    page.keyboard.press("ArrowLeft")
    shows(last - 1)
    check_page(page, "replay")
    page.keyboard.press("Space")
    shows(last)
    expect(page.get_by_role("button", name="Play")).to_be_visible()

    page.get_by_role("slider").fill("60")
    shows(60)
    page.locator(".player").nth(1).click()
    expect(page.get_by_role("dialog")).to_contain_text("Net worth")
    expect(page).to_have_url(re.compile(r"/replay/60/\?sheet=deeds"))
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"/replay/60/$"))

    page.context.set_offline(True)
    page.get_by_role("link", name="Next move").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.get_by_role("slider")).to_have_value("60")


def test_the_replay_needs_no_javascript(site, phone):
    game = Played().play(30)
    page = phone(game.people[0], java_script_enabled=False)
    page.goto(f"{site}{game.url}replay/")
    page.get_by_role("link", name="Next move").click()
    expect(page.locator(".counter")).to_contain_text("Move 2 of")
    page.get_by_role("slider").press("End")
    page.get_by_role("button", name="Go").click()
    expect(page.locator(".counter")).to_contain_text(f"Move {game.table.version} of")
    page.close()


def test_the_recap_arrives_with_the_end_and_is_shared(site, phone):
    game = Played(2).play(120)
    page = phone(game.people[0], color_scheme="dark")
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    game.finish()
    expect(page.locator("polyline.trace").first).to_have_css("stroke-linecap", "round")
    page.get_by_text("The chart as a table").click()
    check_page(page, "recap")

    page.get_by_role("link", name="Share this game").click()
    page.get_by_role("button", name="I agree").click()
    other = phone(game.people[1])
    other.goto(page.url)
    other.get_by_role("button", name="I agree").click()
    check_page(other, "share")
    expect(page.get_by_role("button", name="Stop sharing")).to_be_visible()
    stranger = phone()
    stranger.goto(other.inner_text("code"))
    check_page(stranger, "shared")
    stranger.get_by_role("link", name="Biggest rent").click()
    expect(stranger.get_by_role("status", name="This move")).to_contain_text(" paid ")


def test_a_solo_game_is_checked_against_the_hash_that_its_browser_noted(site, phone):
    game = LocalGame(1, MABEL)
    page = phone(game.owner)
    page.goto(site + game.url)
    local.abandon(game.id, game.owner)
    page.goto(f"{site}{game.url}dice/")
    expect(page.locator("[data-findings]")).to_contain_text("hash that this browser noted")


def test_a_rematch_notes_its_nonce(site, phone):
    game = Played(2)
    page = phone(game.people[0])
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    with page.expect_response("**/memory.js"):
        game.finish()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: game.url not in url)
    again = game.table.rematch
    note = page.evaluate("id => JSON.parse(localStorage[`dice:${id}`])", str(again.pk))
    assert (note["hash"], note["nonce"]) == (again.seed_hash, again.seats.get().nonce)
