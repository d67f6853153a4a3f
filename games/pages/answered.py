"""The dock of the page that follows a move made by an emailed link."""

from itertools import takewhile

from markupsafe import Markup

from games.pages import log
from games.pages.context import RenderContext
from games.pages.recent import RECENT_MOVES
from games.pages.registry import GAME_PAGES
from games.rulesets.phrase import phrase as _
from games.table.news import news_in_moves
from games.table.player_state import StateKind


def answered(context: RenderContext, after: int, *, is_on_orders: bool) -> Markup:
    """The page can be opened again later, so it says how things stand now."""
    moves = [move for _number, move in context.read_log(after, after + RECENT_MOVES)][::-1]
    own = list(takewhile(lambda move: move.seat in (context.view.viewer, None), moves))
    state, told = (
        context.state,
        log.aloud(news_in_moves(context.table.ruleset, own), context.reader),
    )
    is_awaited = state.is_awaited and not is_on_orders
    if state.kind not in (StateKind.MOVE, StateKind.WAITING):
        heading = _("Done. {state}", state=state.headline)
    elif is_awaited:
        heading = _("Done. It is your move again.")
    elif words := GAME_PAGES[context.table.game].after_answer(context, own):
        heading, *told = words
    else:
        heading = _("Done. We will tell you when it is your move.")
    return context.render("answered", heading=heading, told=told, is_awaited=is_awaited)
