"""On a slow line a page can be used before its scripts come. What was done by then stands."""

from contextlib import contextmanager

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.guards.world import ticket_of
from tests.journeys.phones import button, go_to_table
from tests.pages import scenes
from tests.recap.played import Played

_IS_SEEN = """() => document.readyState !== "loading"
  && performance.getEntriesByName("first-contentful-paint").length"""


@contextmanager
def before_scripts(page):
    held = []
    page.route("**/*.js", lambda route: route.continue_() if held is None else held.append(route))
    yield
    waiting, held = held, None
    assert waiting
    for route in waiting:
        route.continue_()
    page.wait_for_load_state()


def wait_until_seen(page):
    """Playwright can type before a page has its styles, which a person cannot."""
    page.wait_for_function(_IS_SEEN)


def begin(page, url):
    page.goto(url, wait_until="commit")
    wait_until_seen(page)


@pytest.mark.parametrize("is_by_email", [True, False])
def test_a_refusal_does_not_take_the_keys_from_another_field(site, phone, dice, is_by_email):
    game = scenes.estate(dice)
    page = phone(None if is_by_email else game.people[0])
    address = ticket_of(game.people[0], game.id) if is_by_email else game.url
    page.route_web_socket("**/socket?*", lambda socket: socket.close())
    page.goto(f"{site}{address}?sheet=estate")
    fields = page.get_by_role("textbox")
    fields.nth(0).fill("9000")
    with before_scripts(page):
        button(page, "Seal my bids").click()
        expect(fields.nth(0)).to_have_attribute("aria-invalid", "true")
        wait_until_seen(page)
        fields.nth(1).fill("5")
    page.keyboard.type("0")
    expect(fields.nth(1)).to_have_value("50")
    expect(fields.nth(0)).to_have_value("9000")


def test_a_sheet_keeps_its_place_and_the_newer_entry(site, phone, dice):
    game = scenes.estate(dice)
    address = f"{site}{game.url}?sheet=estate"
    page = go_to_table(phone(game.people[0]), address)
    field = page.get_by_role("dialog").get_by_role("textbox").last
    field.fill("20")
    with before_scripts(page):
        begin(page, address)
        field.fill("3")
    expect(page.locator("[data-online=true]")).to_be_visible()
    page.keyboard.type("5")
    expect(field).to_have_value("35")
    expect(field).to_be_in_viewport()


def test_a_search_of_the_rules_is_answered(site, phone):
    page = phone()
    with before_scripts(page):
        begin(page, site + reverse("rules"))
        page.get_by_role("searchbox").fill("jail")
    expect(page.locator("[data-found]")).not_to_be_empty()


def test_a_choice_of_grace_outlasts_a_change_of_pace(site, phone):
    page = phone()
    grace = page.get_by_label("Overnight grace")
    with before_scripts(page):
        begin(page, site + reverse("new_room"))
        wanted = not grace.is_checked()
        grace.set_checked(wanted)
    for pace in page.locator("label:has([name=pace]:not([value=live]))").all():
        pace.click()
        expect(grace).to_be_checked(checked=wanted)


def test_a_replay_goes_to_where_its_slider_was_put(site, phone):
    game = Played().play(10)
    page = phone(game.people[0])
    with before_scripts(page):
        begin(page, f"{site}{game.url}replay/")
        page.get_by_role("slider").press("End")
    expect(page.locator(".replay")).to_have_attribute("data-shown", str(game.table.version))
