"""The recap, as the final screen and a shared link show it."""

import logging

from django.urls import reverse
from markupsafe import Markup

from games.actions import sharing
from games.actions.rebuild import BrokenLog
from games.pages.recap.chart import chart
from games.pages.recap.story import recap_of
from games.pages.registry import GAME_PAGES
from games.pages.scene import NOTHING, Scene

logger = logging.getLogger(__name__)

LONG_GAME = 2000
"""A recap reads the whole log. Past this many moves it is a sheet, so the result never waits."""


def at_table(scene: Scene) -> Markup:
    table = scene.table
    is_long = table.version > LONG_GAME
    links = scene.draw("recap/links", consent=sharing.consent(table, scene.seats), is_long=is_long)
    return links if is_long else recap(scene, reverse("replay", args=[table.pk])) + links


def sheet(scene: Scene) -> Markup:
    if not scene.view.winners or scene.table.version <= LONG_GAME:
        return NOTHING
    return scene.draw("sheets/recap", recap=recap(scene, reverse("replay", args=[scene.table.pk])))


def recap(scene: Scene, replay_url: str) -> Markup:
    try:
        story = recap_of(scene.table, scene.seats)
    except BrokenLog as fault:
        # The result still stands, and the dice check can still say what is wrong.
        logger.warning("Table %s has no recap: %s", scene.table.pk, fault)
        return NOTHING
    return scene.draw(
        "recap/recap",
        recap=story,
        chart=chart(story),
        score_name=GAME_PAGES[scene.table.game].final_scores(scene)[0],
        replay_url=replay_url,
    )
