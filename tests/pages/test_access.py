"""Each decision and sheet of a crowded game, on a small phone, by day and by night."""

from itertools import islice

from playwright.sync_api import expect

from tests.pages import inspection, tour
from tests.pages.scenes import SCENES
from tests.support.browser import PHONE, check_layout, sign_in
from tests.support.tables import Game
from tests.support.waiting import until

NARROWEST = {"width": 320, "height": 568}
LAPTOP_AT_DOUBLE_SIZE = {"width": 640, "height": 360}
SCROLLING = ("vote", "open_bid")
"""A vote above a turn, or a tip above a long name's bid, leaves too little room for the board."""
NOTHING_IS_HIDDEN = """() => {
  const [board, players, dock] = [".board", ".players", ".dock"].map((part) =>
    document.querySelector(part).getBoundingClientRect());
  const { bottom } = document.querySelector("[data-dock-top]")?.getBoundingClientRect() ?? dock;
  return Math.max(board.bottom, players.bottom) <= dock.top + 1 && bottom <= innerHeight + 1;
}"""
COVERED_SIGNS = """() => Array.from({ length: 40 }, (_, at) => at).filter((at) => {
  const crowd = document.querySelector(".crowd.of-1");
  crowd.className = `crowd of-1 at-${at}`;
  const piece = crowd.firstElementChild.getBoundingClientRect();
  return [...document.querySelectorAll(".district-sign b")].some((name) => {
    const { left, right, top, bottom } = name.getBoundingClientRect();
    return piece.left < right && piece.right > left && piece.top < bottom && piece.bottom > top;
  });
})"""


def test_every_decision_fits_and_passes_axe(site, phone):
    page, found = phone(), {}
    for stop in islice(tour.decisions(), len(SCENES)):
        sign_in(page.context, stop.person, site)
        inspection.arrive(page, site + stop.path)

        if stop.name in SCROLLING:
            page.locator(".board").evaluate("(board) => board.scrollIntoView()")
        if stop.name != "finished":
            until(lambda: page.evaluate(NOTHING_IS_HIDDEN), what=f"{stop.name} to fit")
        found |= inspection.faults_at(page, stop)
        for size in (NARROWEST, LAPTOP_AT_DOUBLE_SIZE, PHONE["viewport"]):
            page.set_viewport_size(size)
            check_layout(page)
    assert {name: faulty for name, faulty in found.items() if faulty} == {}


def test_a_short_screen_shows_the_town_and_one_extra_at_a_time(site, phone, dice):
    game = Game(4)
    game.rig(owners={3: 2}, round=5)
    dice((1, 2), (4, 6))
    game.move(0, "roll")
    game.move(1, "roll")
    me = game.people[0]
    other = Game([me, game.people[1]])
    if other.people[0] != me:
        dice((4, 6))
        other.move(0, "roll")
    page = phone(me)
    inspection.arrive(page, site + game.url)
    since, plans, tip = (page.locator(part) for part in (".since", ".plan-offer", ".tip"))
    onward = page.get_by_role("link", name="On to your next game")

    for shown in (since, plans):
        for part in (shown, onward, page.locator(".hill")):
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(tip).to_have_count(1)
        assert [part for part in (since, plans, tip) if part.is_visible()] == [shown]
        until(lambda: page.evaluate(NOTHING_IS_HIDDEN))
        check_layout(page)
        assert page.evaluate(COVERED_SIGNS) == []
        since.evaluate("(card) => card.open = false")

    page.set_viewport_size(NARROWEST)
    check_layout(page)
    assert len({chip.bounding_box()["y"] for chip in page.locator(".player").all()}) == 1
    page.get_by_role("button", name="By hand").click()
    since.locator("summary").click()
    expect(tip).to_be_visible()
