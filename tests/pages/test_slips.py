"""A slip can be mended: Undo is where it was made, and a wild bid is asked about."""

import pytest

from tests.pages import scenes
from tests.pages.plain import Plain

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("sheet", ["sheet=space&at=5", "sheet=deeds&seat=0"])
def test_undo_is_in_the_sheet_where_the_slip_was_made_and_stops_no_clock(later, sheet):
    game = scenes.crowded()
    before = game.view(0)
    later(hours=5)
    page = Plain(game).open(sheet).press("Mortgage Train")
    assert page.html.count("Undo mortgaging Train") == 2, "The dock has it too."
    page.press("Undo mortgaging Train")
    assert (game.view(0).game, game.view(0).deadline) == (before.game, before.deadline)
    assert page.url.endswith(sheet)
    assert "undid mortgaging Train" in page.text
    assert not [name for name in page.names if name.startswith("Undo")]


def test_undo_is_gone_once_someone_else_has_moved():
    game = scenes.crowded()
    page = Plain(game).open("sheet=space&at=5").press("Mortgage Train")
    game.move(2, "mortgage", space=23)
    assert "There is nothing to undo" in page.press("Undo").text
    assert game.view().game.mortgaged[5]
