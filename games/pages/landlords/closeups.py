"""Sheets that show one thing closely: a card, a property, a player or the policies."""

from markupsafe import Markup

from games.pages.landlords.bargains import promises
from games.pages.landlords.faces import FACES, tile, tiles
from games.pages.landlords.street import show, tax_outlook
from games.pages.scene import NOTHING, Scene
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import PROPERTIES
from games.rulesets.landlords.rents import income
from games.rulesets.landlords.state import clockwise
from games.rulesets.landlords.view import View


def card_sheet(scene: Scene) -> Markup:
    game: View = scene.view.game
    card = scene.visit.query.get("card", "")
    if game.viewer is None or card not in game.hand:
        return NOTHING
    ways = [
        it for it in scene.moves if isinstance(it, m.PlayAction | m.PlayIssue) and it.card == card
    ]
    aimed = {way.property: way for way in ways if way.property}
    targets = {
        seat: found
        for seat in clockwise(game, game.viewer)
        if (found := [(it, aimed[it.id]) for it in tiles(game, seat) if it.id in aimed])
    }
    others = [way for way in ways if not way.property]
    return show(scene, "sheets/card", face=FACES[card], targets=targets, others=others)


def property_sheet(scene: Scene) -> Markup:
    game: View = scene.view.game
    home = scene.visit.query.get("id", "")
    if home not in PROPERTIES:
        return NOTHING
    owner = game.owners.get(home)
    reckoned_for = next(seat for seat in (owner, game.viewer, 0) if seat is not None)
    return show(scene, "sheets/property", tile=tile(game, home, reckoned_for), owner=owner)


def player_sheet(scene: Scene) -> Markup:
    game: View = scene.view.game
    seat = scene.number("seat", range(len(game.out)))
    if seat is None:
        return NOTHING
    return show(
        scene,
        "sheets/player",
        seat=seat,
        tiles=tiles(game, seat),
        income=income(game, seat),
        promises=[it for it in promises(scene) if seat in it.parties],
    )


def policies_sheet(scene: Scene) -> Markup:
    return show(scene, "sheets/policies", outlook=tax_outlook(scene.view.game))
