"""A page counts as shown only while it is on the screen."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.actions import seat_links
from games.actions.locking import lock_table
from games.models import Seat
from games.rulesets.offers import Accept
from games.rulesets.rent_party.moves import Bundle, Offer
from games.table import play
from tests.journeys.phones import version
from tests.pages import inspection, scenes
from tests.pages.tour import Stop
from tests.support.people import make_person
from tests.support.tables import Game
from tests.support.waiting import until

# A headless browser has no background, so the page is told that it is in one.
IN_THE_BACKGROUND = """{
  let hidden = true;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.setHidden = (value) => {
    hidden = value;
    document.dispatchEvent(new Event("visibilitychange"));
  };
}"""


def test_a_tab_tells_what_came_while_it_was_hidden_and_not_what_was_watched(site, phone):
    game = Game(2)
    seat, page = Seat.objects.filter(table=game.id, number=1), phone(game.people[1])
    card = page.locator(".since")

    def give(amount):
        game.move(0, "offer", to=1, give={"cash": amount})
        game.move(1, "accept", by=0)

    def come_back_later():
        until(lambda: version(page) == game.table.version, what="the page")
        seat.update(seen_at=timezone.now() - timedelta(hours=1))
        page.evaluate("setHidden(false)")

    give(1)
    page.add_init_script(IN_THE_BACKGROUND)
    with page.expect_response("**/seen"):
        page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    give(20)
    come_back_later()
    expect(card).to_contain_text("Trades +21")

    give(300)
    until(lambda: seat.get().seen_version == game.table.version, what="the page's report")
    expect(card).to_contain_text("Trades +21")
    page.evaluate("setHidden(true)")
    give(400)
    come_back_later()
    expect(card).to_contain_text("Trades +400")

    # So many at once, as when one answer sets everyone's orders playing, were not watched.
    with lock_table(game.id) as locked:
        for _gift in range(10):
            play.move(locked.engine, 0, Offer(1, give=Bundle(cash=5)))
            play.move(locked.engine, 1, Accept(0))
    expect(card).to_contain_text("Trades +50")


@pytest.mark.parametrize("is_newcomer", [False, True])
def test_a_tall_dock_covers_no_part_of_the_card(site, phone, dice, is_newcomer):
    game = scenes.sealed_bid(dice)
    person = game.people[2]
    if is_newcomer:
        seat_links.take(seat_links.make(game.id, person).code, person := make_person("Mateo"))
    page = phone(person)
    inspection.arrive(page, site + game.url)
    card, dock = page.locator(".since"), page.locator(".dock")

    def is_clear():
        box = card.bounding_box()
        return box["y"] >= 0 and box["y"] + box["height"] <= dock.bounding_box()["y"]

    until(is_clear, what="the card to clear the dock")
    assert inspection.faults_at(page, Stop("since", person, game.url)) == {"since": []}
