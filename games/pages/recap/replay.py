"""The table's own regions, rendered at an earlier move."""

from markupsafe import Markup

from games.actions import history
from games.actions.access import TableAccess
from games.pages import log
from games.pages.common_regions import REGIONS
from games.pages.context import NOTHING, PageRequest
from games.pages.passage import passages
from games.pages.recap.past import PastContexts
from games.pages.recent import RECENT_MOVES
from games.pages.registry import GAME_PAGES


def regions(access: TableAccess, move: int, request: PageRequest) -> dict[str, Markup]:
    table, game = access.table, GAME_PAGES[access.table.game]
    steps = list(history.walk(table, len(access.seats), max(1, move - RECENT_MOVES + 1), move))
    recent, engine = {number: entry for number, entry, _engine in steps}, steps[-1][2]
    past = PastContexts(table, access.seats, move)
    viewer, reader = access.viewer, table.reader(access.viewer)
    public = past.context(engine, None, recent, request, reader)
    own = public if viewer is None else past.context(engine, viewer, recent, request, reader)
    earlier = passages(table.ruleset, {at: seen for at, seen in own.recent.items() if at < move})
    sheet = game.sheets.get(request.query.get("sheet", ""))
    players = [region for region in REGIONS if region.name == "players"]
    return {
        **{
            region.name: region.render(public if region.public else own)
            for region in (*players, *game.regions)
        },
        "headline": public.render("recap/headline", progress=game.progress(public.view.game)),
        "move": own.render("recap/move", number=move, seen=own.recent[move]),
        "earlier": own.render("recap/earlier", lines=log.lines(own, earlier)),
        # A spectator's sheet offers nothing to do. A card in one's own hand has no such sheet.
        "sheet": sheet(public) or sheet(own) if sheet else NOTHING,
    }
