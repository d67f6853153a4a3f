"""The dock of someone who has nothing to decide, which is most people on most moves."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages.context import RenderContext

_HAS_PLAYED = Markup("<span data-has-played hidden></span>")


def waiting(context: RenderContext) -> Markup:
    view, me = context.view, context.view.viewer
    ask = next(iter(view.asks.values()))
    heading = _("Waiting for %(names)s") % {"names": context.names(view.asks)}
    if me is None:
        return context.ask(heading, _("You are watching."), ask.seat)
    if me not in view.still_in:
        return context.ask(heading, _("You are out, and welcome to watch."), ask.seat)
    line = context.ask(heading, seat=ask.seat)
    return line + _HAS_PLAYED if ask.turn > me + 1 else line
