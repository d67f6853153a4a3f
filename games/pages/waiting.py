"""The dock of someone who has nothing to decide, which is most people on most moves."""

from markupsafe import Markup

from games.pages.context import RenderContext
from games.table.player_state import waiting_for

_HAS_PLAYED = Markup("<span data-has-played hidden></span>")


def waiting(context: RenderContext) -> Markup:
    view, me = context.view, context.view.viewer
    ask = next(iter(view.asks.values()))
    heading = context.say(waiting_for(view.asks))
    if me is None:
        detail = context.state.detail
        return context.ask(heading, context.say(detail) if detail else "", ask.seat)
    line = context.ask(heading, seat=ask.seat)
    return line + _HAS_PLAYED if ask.turn > me + 1 else line
