"""The board: spaces that are drawn once, and the marks, pieces and middle that change."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rendering import joined, render
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.spaces import TILES, standing_on
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import DEEDS, HOTEL
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text
from games.rulesets.rent_party.view import View


def stage(regions: Mapping[str, Markup]) -> Markup:
    return render("rent_party/board", tiles=TILES, regions=regions)


def tools(context: RenderContext) -> Markup:
    view = context.view
    is_playing = view.viewer in view.still_in and not view.winners
    return context.part("rent_party/tools", me=view.viewer if is_playing else None)


def marks(context: RenderContext) -> Markup:
    game: View = context.view.game
    tokens = [seat.token for seat in context.seats]
    return context.parts.get(
        ("marks", *tokens, *game.owners, *game.houses, *game.mortgaged),
        lambda: joined(
            _mark(at, owner, tokens[owner], game.houses[at], game.mortgaged[at])
            for at in DEEDS
            if (owner := game.owners[at]) is not None
        ),
    )


@lru_cache(maxsize=4096)
def _mark(at: int, owner: int, token: str, houses: int, mortgaged: bool) -> Markup:
    buildings = ["hotel"] if houses == HOTEL else ["house"] * houses
    return render(
        "rent_party/mark",
        tile=TILES[at],
        owner=owner,
        token=token,
        buildings=buildings,
        mortgaged=mortgaged,
    )


def pieces(context: RenderContext) -> Markup:
    game: View = context.view.game
    return context.render("rent_party/pieces", game=game, tiles=TILES, crowds=standing_on(game))


def middle(context: RenderContext) -> Markup:
    game: View = context.view.game
    card = game.card
    rolls = (
        number for number, seen in context.recent.items() if facts.Rolled in map(type, seen.facts)
    )
    sentences = [sentence for told in context.story[2::-1] for sentence in told.sentences]
    return context.render(
        "rent_party/middle",
        latest=sentences[-1 if card or not game.dice else -3 :],
        game=game,
        tiles=TILES,
        last_roll=next(rolls, ""),
        deed=None
        if game.deed_in_play is None
        else deed_card(context, game.deed_in_play, brief=True),
        deck_name=card and context.say(DECK_NAMES[card.deck]),
        card_text=card and context.say(card_text(card.deck, card.card)),
    )
