"""The dock of someone who has nothing to decide, which is most people on most moves."""

from markupsafe import Markup

from games.pages.context import RenderContext


def waiting(context: RenderContext) -> Markup:
    view, me = context.view, context.view.viewer
    ask = next(iter(view.asks.values()))
    is_in = me in view.still_in
    return context.part(
        "waiting",
        names=context.names(view.asks),
        avatar=context.avatar(ask.seat),
        is_seated=me is not None,
        is_in=is_in,
        has_played=is_in and me is not None and ask.turn > me + 1,
        rule_link=context.rule_link,
        deadline=view.deadline,
        live_clock=context.live_clock,
    )
