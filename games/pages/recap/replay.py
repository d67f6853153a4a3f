"""The table's own regions, drawn at an earlier move."""

from markupsafe import Markup

from games.actions import history
from games.actions.access import Place
from games.pages.recap.past import Past
from games.pages.recent import RECENT_MOVES
from games.pages.registry import GAME_PAGES
from games.pages.scene import NOTHING, Visit
from games.pages.shell import LOG_PARAGRAPHS, REGIONS


def regions(place: Place, move: int, visit: Visit) -> dict[str, Markup]:
    table, game = place.table, GAME_PAGES[place.table.game]
    steps = list(history.walk(table, len(place.seats), max(1, move - RECENT_MOVES + 1), move))
    recent, desk = {number: entry for number, entry, _desk in steps}, steps[-1][2]
    past = Past(table, place.seats)
    public = past.scene(desk, None, recent, visit)
    own = public if place.viewer is None else past.scene(desk, place.viewer, recent, visit)
    sheet = game.sheets.get(visit.query.get("sheet", ""))
    players = [region for region in REGIONS if region.name == "players"]
    return {
        **{
            region.name: region.draw(public if region.public else own)
            for region in (*players, *game.regions)
        },
        "headline": public.draw("recap/headline", progress=game.progress(public)),
        "move": own.draw("recap/move", number=move, seen=own.recent[move]),
        "earlier": own.draw(
            "recap/earlier", story=[it for it in own.story if it.number < move][:LOG_PARAGRAPHS]
        ),
        # A spectator's sheet offers nothing to do. A card in one's own hand has no such sheet.
        "sheet": sheet(public) or sheet(own) if sheet else NOTHING,
    }
