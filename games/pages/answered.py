"""The dock of the page that follows a move made by an emailed link."""

from itertools import takewhile

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.recent import RECENT_MOVES


def answered(context: RenderContext, after: int) -> Markup:
    """The page can be opened again later, so it says how things stand now."""
    moves = [move for _number, move in context.read_log(after, after + RECENT_MOVES)][::-1]
    own = takewhile(lambda move: move.seat in (context.view.viewer, None), moves)
    told = [context.say(sentence) for move in own for sentence in move.story]
    return context.render("answered", told=" ".join(told))
