"""The dock of someone who has nothing to decide, which is most people on most moves."""

from markupsafe import Markup

from games.pages.scene import Scene


def waiting(scene: Scene) -> Markup:
    view, me = scene.view, scene.view.viewer
    ask = next(iter(view.asks.values()))
    is_in = me in view.still_in
    return scene.part(
        "waiting",
        names=scene.names(view.asks),
        avatar=scene.avatar(ask.seat),
        is_seated=me is not None,
        is_in=is_in,
        has_played=is_in and me is not None and ask.turn > me + 1,
        rule_link=scene.rule_link,
        deadline=view.deadline,
        live_clock=scene.live_clock,
    )
