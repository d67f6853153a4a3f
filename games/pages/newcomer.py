"""Where things stand, for someone who takes over a seat in the middle of a game."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.registry import GAME_PAGES
from games.pages.table_info import SeatInfo
from games.table.standings import standings


class Account(NamedTuple):
    summary: str
    score_name: str
    rows: list[tuple[SeatInfo, str]]
    """Those who are still in, with their scores, best first."""


def standing(context: RenderContext, seat: int) -> Account:
    """It reads only what is public."""
    ruleset = context.table.ruleset
    ranks = [one for one in standings(ruleset, context.view) if not one.is_out]
    values = {
        "progress": GAME_PAGES[context.table.game].progress(context.view.game),
        "place": next(one.place for one in ranks if one.seat == seat),
        "count": len(ranks),
    }
    return Account(
        _("%(progress)s. The seat is in place %(place)d of %(count)d.") % values,
        context.say(ruleset.score_name),
        [(context.seats[one.seat], "" if one.is_hidden else f"{one.score:,}") for one in ranks],
    )


def is_new(context: RenderContext) -> bool:
    """Whether the viewer is arriving in their seat for the first time."""
    view = context.view
    if view.viewer is None or view.winners or view.viewer not in view.still_in:
        return False
    return context.own.left_version < context.seats[view.viewer].held_since


def card(context: RenderContext) -> Markup:
    """It takes the place of "Since you left"."""
    me = context.view.viewer
    assert me is not None
    return context.render(
        "newcomer",
        account=standing(context, me),
        old_name=context.former_names(context.seats[me].held_since - 1)[me],
        guide=GAME_PAGES[context.table.game].guide,
    )
