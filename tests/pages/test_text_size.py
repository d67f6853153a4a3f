from itertools import chain

from tests.pages import tour
from tests.support.browser import go, sign_in, small_text


def test_no_text_on_any_page_is_under_12_px(site, phone):
    page, found = phone(java_script_enabled=False), {}
    for stop in chain(tour.pages(moves=12), tour.club_pages()):
        sign_in(page.context, stop.person, site)
        go(page, site + stop.path)
        found[stop.name] = small_text(page)
    assert not (small := {name: sizes for name, sizes in found.items() if sizes}), str(small)
