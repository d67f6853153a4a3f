"""Each decision and sheet of a crowded game, on a small phone, by day and by night."""

import pytest

from tests.pages.scenes import SCENES
from tests.support.browser import check_page


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_it_fits_and_passes_axe(site, phone, dice, scene):
    game = scene(dice)
    page = phone(game.people[0])
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    board, dock = (page.locator(part).bounding_box() for part in (".board", ".dock"))
    assert dock["y"] + dock["height"] <= 641
    if not (game.view().winners or game.view().vote):
        assert board["y"] + board["height"] <= dock["y"], "The dock covers the board."
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        check_page(page, f"table-{scene.__name__}-{scheme}")
    for number, sheet in enumerate(SCENES[scene]):
        page.goto(f"{site}{game.url}?{sheet}")
        page.wait_for_selector("dialog:modal")
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            check_page(page, f"table-{scene.__name__}-sheet-{number}-{scheme}")
