"""Where things stand, for someone who takes over a seat in the middle of a game."""

from typing import NamedTuple

from markupsafe import Markup

from accounts import formats
from games.pages.context import RenderContext
from games.pages.registry import GAME_PAGES
from games.pages.table_info import SeatInfo
from games.table.standings import in_a_sentence, standings


class Scoreboard(NamedTuple):
    progress: str
    score_name: str
    rows: list[tuple[SeatInfo, str]]
    """Those who are still in, with their scores, best first."""


def scoreboard(public: RenderContext) -> Scoreboard:
    ruleset = public.table.ruleset
    ranks = [one for one in standings(ruleset, public.view) if not one.is_out]
    return Scoreboard(
        GAME_PAGES[public.table.game].progress(public.view.game),
        public.say(ruleset.score_name),
        [
            (public.seats[one.seat], "" if one.is_hidden else formats.number(one.score))
            for one in ranks
        ],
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
        standing=in_a_sentence(standings(context.table.ruleset, context.view), me),
        old_name=context.former_names(context.seats[me].held_since - 1)[me],
        guide=GAME_PAGES[context.table.game].guide,
    )
