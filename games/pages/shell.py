"""The regions that every table has. Each has its place in templates/table/table.html."""

from dataclasses import replace

from markupsafe import Markup

from games.pages import finish, guide, local
from games.pages.base import GamePage, Region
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
    return scene.draw("headline", progress=_game(scene).progress(scene))


def _notices(scene: Scene) -> Markup:
    latest = list(scene.recent.values())[:OUTAGE_SHOWN_FOR_MOVES]
    outages = [fact for seen in latest for fact in seen.facts if isinstance(fact, OutageCredited)]
    return scene.draw("notices", outage=sentences.tell(outages[0]) if outages else None)


def _players(scene: Scene) -> Markup:
    standings = [_game(scene).standing(scene, seat.number) for seat in scene.seats]
    return scene.draw("players", standings=standings, awaited=scene.view.awaited)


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


def _decision(scene: Scene) -> Markup:
    game = _game(scene)
    return game.decision(replace(scene, rule_link=guide.for_decision(scene, game.guide)))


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
    return vote + local.asides(scene) + _decision(scene) + orders


REGIONS = (
    Region("headline", _headline),
    Region("notices", _notices),
    Region("finale", lambda scene: result(scene) + finale.at_table(scene)),
    Region("players", _players),
    Region("log", _log),
    Region("tools", lambda scene: _game(scene).tools(scene), public=False),
    Region("dock", dock, public=False),
)
