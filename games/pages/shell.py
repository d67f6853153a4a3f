"""The regions that every table has. Each has its place in templates/table/table.html."""

from itertools import islice

from markupsafe import Markup

from games.pages import finish, guide, local
from games.pages.base import GamePage, Region
from games.pages.drawing import joined
from games.pages.recap import finale
from games.pages.registry import GAME_PAGES
from games.pages.scene import NOTHING, Scene
from games.table import sentences
from games.table.facts import OutageCredited

LOG_PARAGRAPHS = 8
OUTAGE_SHOWN_FOR_MOVES = 6


def _game(scene: Scene) -> GamePage:
    return GAME_PAGES[scene.table.game]


def _headline(scene: Scene) -> Markup:
    return scene.part("headline", progress=_game(scene).progress(scene), title=scene.table.title)


def _notices(scene: Scene) -> Markup:
    view, latest = scene.view, islice(scene.recent.values(), OUTAGE_SHOWN_FOR_MOVES)
    outages = [fact for seen in latest for fact in seen.facts if type(fact) is OutageCredited]
    outage = sentences.tell(outages[0]) if outages else None
    return scene.part(
        "notices",
        speed=scene.table.clock_speed,
        outage=outage and scene.say(outage),
        held_for=view.hold and scene.names(view.hold.seats),
        held_until=view.hold and view.hold.until,
        ends_at=None if view.pause else view.ends_at,
    )


def _players(scene: Scene) -> Markup:
    view, standing, awaited = scene.view, _game(scene).standing, scene.view.awaited
    chips = [
        scene.part(
            "player",
            seat=number,
            name=scene.name(number),
            avatar=scene.avatar(number),
            level=seat.level_title,
            standing=standing(scene, number),
            strikes=view.strikes[number],
            strike_limit=view.strike_limit,
            is_out=number not in view.still_in,
            is_awaited=number in awaited,
            is_away=number in scene.away,
        )
        for number, seat in enumerate(scene.seats)
    ]
    return scene.part("players", chips=tuple(chips))


def _log(scene: Scene) -> Markup:
    return scene.draw("log", story=scene.story[:LOG_PARAGRAPHS], finish=finish.for_table(scene))


def result(scene: Scene) -> Markup:
    view = scene.view
    if not view.winners:
        return NOTHING
    score_name, scores = _game(scene).final_scores(scene)
    ranking = sorted(
        range(len(scores)),
        key=lambda seat: (seat not in view.winners, seat not in view.still_in, -scores[seat]),
    )
    return scene.draw("finale", score_name=score_name, scores=scores, ranking=ranking)


def _finale(scene: Scene) -> Markup:
    return result(scene) + finale.at_table(scene) if scene.view.winners else NOTHING


def _decision(scene: Scene) -> Markup:
    game = _game(scene)
    return game.decision(scene.with_rule(guide.for_decision(scene, game.guide)))


def dock(scene: Scene) -> Markup:
    view = scene.view
    if view.winners:
        return scene.draw("over")
    if view.pause:
        template = "local/pause" if scene.table.is_local else "pause"
        return scene.draw(template, rule_link=guide.for_table(scene))
    if device := scene.table.device:
        return local.shared_dock(scene, device, _decision)
    vote = scene.draw("vote", rule_link=guide.for_table(scene)) if view.vote else NOTHING
    orders = scene.draw("orders/status") if view.orders else NOTHING
    return joined([vote, local.asides(scene), _decision(scene), orders])


REGIONS = (
    Region("headline", _headline),
    Region("notices", _notices),
    Region("finale", _finale),
    Region("players", _players),
    Region("log", _log),
    Region("tools", lambda scene: _game(scene).tools(scene), public=False),
    Region("dock", dock, public=False),
)
