"""The half-minute visit, in a real browser."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Event
from notifications.models import Notice
from tests.orders.helpers import give
from tests.support.browser import check_page
from tests.support.tables import Game
from tests.table.bench import PLAIN, TURNIP

TOWN = {1: 0, 3: 1, 5: 2, 11: 3, 13: 3, 14: 3, 16: 1, 18: 1, 21: 2, 23: 2, 26: 0, 37: 0, 39: 1}


def test_from_nudge_to_a_finished_turn_is_three_taps(site, phone, dice):
    game = Game(2)
    dice(PLAIN, TURNIP)
    game.move(0, "roll")
    nudge = Notice.objects.get(person=game.people[1], kind="turn", is_open=True)
    page = phone(game.people[1])
    page.add_init_script("window.taps = 1; addEventListener('click', () => window.taps++, true)")
    page.goto(site + nudge.path)  # The first tap is on the nudge.
    expect(page.get_by_text("Since you left")).to_be_visible()
    expect(page.get_by_text("Play for you meanwhile?")).to_be_hidden()
    page.wait_for_selector("[data-online=true]")
    page.get_by_role("button", name="Roll the dice").tap()
    page.get_by_role("button", name="Buy Turnip Street for 100").tap()
    expect(page.get_by_text(f"Waiting for {game.people[0].name}")).to_be_visible()
    assert page.evaluate("window.taps") == 3
    expect(page.get_by_text("Since you left")).to_be_hidden()
    check_page(page, "plans-offered")

    page.get_by_role("button", name="Full orders").tap()
    page.get_by_role("link", name="Full orders, for 3 more turns").tap()
    expect(page.get_by_text("Bid up to 80% of the price.")).to_be_visible()
    page.get_by_text("Change the details").tap()
    page.get_by_text("Exceptions for a set or a deed").tap()
    page.evaluate("scrollTo(0, 0)")  # Further down, Save floats over whichever row is passing.
    check_page(page, "orders")
    page.get_by_role("button", name="Save my orders").tap()
    expect(page.get_by_role("button", name="Full orders")).to_contain_text("Chosen")


def test_coming_back_to_a_busy_game(site, phone, dice):
    game = Game(4, preset="quick")
    game.rig(
        owners=[TOWN.get(at) for at in range(40)], houses={11: 1, 13: 1, 14: 1}, at=[0, 5, 15, 20]
    )
    dice((2, 4), (1, 5), (1, 2), (1, 3), (3, 4), (2, 6), (1, 2), (2, 3))
    for seat in (3, 2, 1):
        give(game, seat, turns_ahead=2, build=False)
    give(game, 0, turns_ahead=2)
    Event.objects.update(at=timezone.now() - timedelta(hours=5))
    page = phone(game.people[0])
    page.goto(site + game.url)
    expect(page.get_by_text("Your orders play this at")).to_be_visible()
    page.wait_for_selector("[data-online=true]")
    page.reload()
    page.get_by_role("button", name="Replay").tap()
    expect(page.locator(".since-caption")).to_contain_text(":")
    page.get_by_role("button", name="Skip").tap()
    expect(page.locator("[data-replaying]")).to_have_count(0)
    check_page(page, "since")
    page.get_by_role("link", name="played for you").tap()
    expect(page.get_by_role("row", name="In all")).to_be_visible()
    expect(page.get_by_text("Your order: “Roll for me.”").first).to_be_attached()
    check_page(page, "since-sheet")
