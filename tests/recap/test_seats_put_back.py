"""In a browser: declaring an outage on a phone, and checking the dice of a reopened game."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from games.actions import deadlines
from tests.recap.played import Played
from tests.recap.test_dice_check import FAILED, PASSED, check
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import keep_alive


@pytest.mark.parametrize("key", ["rent_party", "landlords"])
def test_a_game_that_a_moderator_reopened_passes_the_dice_check(site, phone, key):
    start = timezone.now() - timedelta(days=25)
    with time_machine.travel(start, tick=False) as clock:
        game = Played(3, game=key, turn_hours=8).play(20)
        while game.table.is_running:
            clock.move_to(game.table.wake_at)
            keep_alive()
            deadlines.sweep()
    keep_alive()

    page = phone(make_person("Mo", is_staff=True, time_zone="UTC"))
    page.goto(f"{site}/admin/health/")
    page.get_by_role("link", name="Declare an outage").click()
    page.get_by_label("From").fill(f"{start:%Y-%m-%dT%H:%M}")
    page.get_by_label("Until").fill(f"{start + timedelta(days=24):%Y-%m-%dT%H:%M}")
    page.get_by_label("Reason").fill("Our domain had expired.")
    check_page(page, "outage-form")
    page.get_by_role("button", name="See what it will do").click()
    expect(page.get_by_text("Game reopened")).to_be_visible()
    check_page(page, "outage-preview")
    page.get_by_role("button", name="Declare the outage").click()
    expect(page.get_by_text("The outage is on record")).to_be_visible()
    check_page(page, "outage-done")

    record = game.play(60).finish().record()
    page.goto(f"{site}/dice/")
    assert check(page, record) == (PASSED, "")
    record["dice"]["later_seeds"] = ["another"]
    assert check(page, record)[0] == FAILED
