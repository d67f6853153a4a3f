"""Sheets that show one thing closely: a card, a property, a player or the policies."""

from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.landlords.bargains import promises
from games.pages.landlords.ending import tax_outlook
from games.pages.landlords.faces import FACES, sale, tile, tiles
from games.pages.landlords.street import show
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import PROPERTIES
from games.rulesets.landlords.clauses import Share
from games.rulesets.landlords.promises import standing
from games.rulesets.landlords.rents import income
from games.rulesets.landlords.sentences.deals import as_it_stands
from games.rulesets.landlords.state import clockwise
from games.rulesets.landlords.view import View


def card_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    card = context.request.query.get("card", "")
    return _ways_to_play(context, card) if card in game.hand else NOTHING


def issue_sheet(context: RenderContext) -> Markup:
    """For the issue that the dock asks about. It needs no hand, so an emailed link can show it."""
    issue = context.can("play_issue")
    return _ways_to_play(context, issue.card) if isinstance(issue, m.PlayIssue) else NOTHING


def _ways_to_play(context: RenderContext, card: str) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    assert me is not None
    ways = [
        it for it in context.moves if isinstance(it, m.PlayAction | m.PlayIssue) and it.card == card
    ]
    aimed = {way.property: way for way in ways if way.property}
    targets = {
        seat: found
        for seat in clockwise(game, me)
        if (found := [(it, aimed[it.id]) for it in tiles(game, seat) if it.id in aimed])
    }
    others = [way for way in ways if not way.property]
    return show(context, "sheets/card", face=FACES[card], targets=targets, others=others)


def property_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    home = context.request.query.get("id", "")
    if home not in PROPERTIES:
        return NOTHING
    if (owner := game.owners.get(home)) is None:
        offered = sale(game, home, context.view.viewer)
        return show(context, "sheets/property", tile=offered.tile, sale=offered, owner=None)
    shares = [
        as_it_stands(it, game.round)
        for it, share in standing(game, Share)
        if share.property == home
    ]
    return show(
        context, "sheets/property", tile=tile(game, home, owner), owner=owner, shares=shares
    )


def player_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    seat = context.number("seat", range(len(game.out)))
    if seat is None:
        return NOTHING
    return show(
        context,
        "sheets/player",
        seat=seat,
        tiles=tiles(game, seat),
        income=income(game, seat),
        promises=[it for it in promises(context) if seat in it.parties],
    )


def policies_sheet(context: RenderContext) -> Markup:
    return show(context, "sheets/policies", outlook=tax_outlook(context.view.game))
