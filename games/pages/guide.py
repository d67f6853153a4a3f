"""Links from the dock to the rules, and the tips of a first game.

The tips are rendered once, with the page. A move only names those that apply, and the browser
remembers which it has shown.
"""

from markupsafe import Markup

from games.pages.base import Guide, Tip
from games.pages.context import NOTHING, RenderContext
from games.pages.rendering import Locale, cached_part
from games.rulesets.phrase import phrase as _
from games.table.state import Motion
from games.translating import spoken

TABLE_RULES = "rules"


def _missed_a_turn(context: RenderContext) -> bool:
    """A missed market is not played for anyone, and has a warning of its own."""
    view, me = context.view, context.view.viewer
    return me is not None and view.strikes[me] > 0 and me not in view.missed_markets


STRIKE_TIP = Tip(
    "strikes",
    _("A missed turn is played for you, with a strike. A turn on time clears it."),
    _missed_a_turn,
)


def for_decision(context: RenderContext, guide: Guide | None) -> Markup:
    if guide is None:
        return NOTHING
    # A vote fills the dock as it is.
    has_room = context.view.viewer in context.view.still_in and not context.view.vote
    tips = (*guide.tips, STRIKE_TIP) if has_room else ()
    due = tuple([tip.anchor for tip in tips if tip.applies(context)])
    return context.cached_part("rule_link", page=guide.page, anchor=guide.rule(context), tips=due)


def for_table(context: RenderContext) -> Markup:
    """The rule of the pause or the vote that is under way."""
    view = context.view
    if context.table.is_local:
        anchor = "modes"
    elif pause := view.pause:
        anchor = "paused" if pause.seats_safe else "final-call"
    else:
        is_to_end = view.vote and view.vote.motion is Motion.FINISH
        anchor = "call-it-a-day" if is_to_end else "pause-vote"
    return context.cached_part("rule_link", page=TABLE_RULES, anchor=anchor, tips=())


def tips(guide: Guide | None) -> Markup:
    if guide is None:
        return NOTHING
    every = (*((guide.page, tip) for tip in guide.tips), (TABLE_RULES, STRIKE_TIP))
    return cached_part(Locale.active(), "tips", tips=every, say=spoken)
