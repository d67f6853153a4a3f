"""How a lot looks, and the sheet that lists them all."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.spaces import TILES, Tile
from games.rulesets.rent_party import lots
from games.rulesets.rent_party.board import LOT_OF, LOTS
from games.rulesets.rent_party.view import View


@dataclass(frozen=True, eq=False)
class Lot:
    at: int
    """Its first space, by which the rules name it."""
    tiles: tuple[Tile, ...]
    total: int

    @property
    def name(self) -> str:
        return self.tiles[0].group

    @property
    def color(self) -> str:
        return self.tiles[0].color


LOT_AT = {
    at: Lot(at, tuple(TILES[space] for space in deeds), lots.PRINTED_TOTAL[at])
    for at, deeds in LOTS.items()
}


def on_sale(game: View) -> list[Lot]:
    return [LOT_AT[at] for at in game.on_sale]


def up_next(game: View) -> list[Lot]:
    """What the next market would sell as things stand, if this one sells its lots."""
    coming = lots.next_lots(game) if lots.next_market_round(game) else ()
    return [LOT_AT[at] for at in coming if at not in game.on_sale]


def note_on_deed(game: View, at: int) -> str:
    lot = LOT_OF.get(at)
    if lot in game.on_sale:
        return _("Its whole set is on sale now.")
    if any(coming.at == lot for coming in up_next(game)):
        return _("Its whole set is next to be sold.")
    return ""


def sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not game.rules.market_days:
        return NOTHING
    now, next_up = on_sale(game), up_next(game)
    coming = [LOT_AT[at] for at in lots.coming_lots(game)] if next_up else []
    return context.render(
        "rent_party/market/lots_sheet",
        game=game,
        on_sale=now,
        up_next=next_up,
        later=[lot for lot in coming if lot not in (*now, *next_up)],
        next_round=lots.next_market_round(game),
    )
