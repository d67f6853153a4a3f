"""Links from the dock to the rules, and the tips of a first game.

The tips are drawn once, with the page. A move only names those that apply, and the browser
remembers which it has shown.
"""

from functools import lru_cache

from markupsafe import Markup

from games.pages.base import Guide, Tip
from games.pages.drawing import draw
from games.pages.scene import NOTHING, Scene
from games.rulesets.phrase import phrase as _
from games.table.state import Motion
from games.words import spoken

TABLE_RULES = "rules"
STRIKE_TIP = Tip(
    "strikes",
    _("A missed turn is played for you, with a strike. Too many in a row, and you’re out."),
    lambda scene: any(scene.view.strikes),
)


def for_decision(scene: Scene, guide: Guide | None) -> Markup:
    if guide is None:
        return NOTHING
    # A vote fills the dock as it is.
    has_room = scene.view.viewer in scene.view.still_in and not scene.view.vote
    tips = (*guide.tips, STRIKE_TIP) if has_room else ()
    due = tuple([tip.anchor for tip in tips if tip.applies(scene)])
    return _link(scene.language, guide.page, guide.rule(scene), due)


def for_table(scene: Scene) -> Markup:
    """The rule of the pause or the vote that is under way."""
    view = scene.view
    if scene.table.is_local:
        anchor = "modes"
    elif pause := view.pause:
        anchor = "paused" if pause.seats_safe else "final-call"
    else:
        is_to_end = view.vote and view.vote.motion is Motion.FINISH
        anchor = "call-it-a-day" if is_to_end else "pause-vote"
    return _link(scene.language, TABLE_RULES, anchor, ())


def tips(guide: Guide | None) -> Markup:
    if guide is None:
        return NOTHING
    every = [*((guide.page, tip) for tip in guide.tips), (TABLE_RULES, STRIKE_TIP)]
    return draw("tips", tips=every, say=spoken)


@lru_cache(maxsize=1024)
def _link(language: str | None, page: str, anchor: str, tips: tuple[str, ...]) -> Markup:
    return draw("rule_link", page=page, anchor=anchor, tips=tips)
