"""Each decision and sheet of a crowded game, on a small phone, by day and by night."""

from itertools import islice

from tests.pages import inspection, tour
from tests.pages.scenes import SCENES
from tests.support.browser import PHONE, check_layout
from tests.support.people import client_for

NARROWEST = {"width": 320, "height": 568}
LAPTOP_AT_DOUBLE_SIZE = {"width": 640, "height": 360}


def test_every_decision_fits_and_passes_axe(site, phone, settings):
    page, found = phone(), {}
    for stop in islice(tour.decisions(), len(SCENES)):
        cookie = client_for(stop.person).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
        inspection.arrive(page, site + stop.path)

        players, dock = (page.locator(part).bounding_box() for part in (".players", ".dock"))
        assert dock["y"] + dock["height"] <= 641
        if stop.name != "finished":
            assert players["y"] + players["height"] <= dock["y"] + 1, f"{stop.name} hides players"
        found |= inspection.faults_at(page, stop)
        for size in (NARROWEST, LAPTOP_AT_DOUBLE_SIZE, PHONE["viewport"]):
            page.set_viewport_size(size)
            check_layout(page)
    assert {name: faulty for name, faulty in found.items() if faulty} == {}
