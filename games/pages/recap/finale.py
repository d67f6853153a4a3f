"""The recap, as the final screen and a shared link show it."""

import logging

from django.urls import reverse
from markupsafe import Markup

from games.actions import sharing
from games.actions.rebuild import BrokenLog
from games.pages.context import NOTHING, RenderContext
from games.pages.recap.chart import chart
from games.pages.recap.story import recap_of

logger = logging.getLogger(__name__)

LONG_GAME = 2000
"""A recap reads the whole log. Past this many moves it is a sheet, so the result never waits."""


def at_table(context: RenderContext) -> Markup:
    table = context.table
    is_long = table.version > LONG_GAME
    links = context.render(
        "recap/links",
        consent=sharing.consent(table.id, [seat.person_id for seat in context.seats]),
        is_long=is_long,
    )
    return links if is_long else recap(context, reverse("replay", args=[table.id])) + links


def sheet(context: RenderContext) -> Markup:
    if not context.view.winners or context.table.version <= LONG_GAME:
        return NOTHING
    return context.render(
        "sheets/recap", recap=recap(context, reverse("replay", args=[context.table.id]))
    )


def recap(context: RenderContext, replay_url: str) -> Markup:
    try:
        story = recap_of(context.table)
    except BrokenLog as fault:
        # The result still stands, and the dice check can still say what is wrong.
        logger.warning("Table %s has no recap: %s", context.table.id, fault)
        return NOTHING
    return context.render(
        "recap/recap",
        recap=story,
        chart=chart(story),
        score_name=context.say(context.table.ruleset.score_name),
        replay_url=replay_url,
    )
