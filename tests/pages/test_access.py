"""Each decision and sheet of a crowded game, on a small phone, by day and by night."""

from itertools import islice

from tests.pages import inspection, tour
from tests.pages.scenes import SCENES
from tests.support.browser import PHONE, check_layout
from tests.support.people import client_for
from tests.support.waiting import until

NARROWEST = {"width": 320, "height": 568}
LAPTOP_AT_DOUBLE_SIZE = {"width": 640, "height": 360}
NOTHING_IS_HIDDEN = """() => {
  const [board, players, dock] = [".board", ".players", ".dock"].map((part) =>
    document.querySelector(part).getBoundingClientRect());
  const { bottom } = document.querySelector("[data-dock-top]")?.getBoundingClientRect() ?? dock;
  return Math.max(board.bottom, players.bottom) <= dock.top + 1 && bottom <= innerHeight + 1;
}"""


def test_every_decision_fits_and_passes_axe(site, phone, settings):
    page, found = phone(), {}
    for stop in islice(tour.decisions(), len(SCENES)):
        cookie = client_for(stop.person).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
        inspection.arrive(page, site + stop.path)

        if stop.name != "finished":
            until(lambda: page.evaluate(NOTHING_IS_HIDDEN), what=f"{stop.name} to fit")
        found |= inspection.faults_at(page, stop)
        for size in (NARROWEST, LAPTOP_AT_DOUBLE_SIZE, PHONE["viewport"]):
            page.set_viewport_size(size)
            check_layout(page)
    assert {name: faulty for name, faulty in found.items() if faulty} == {}
