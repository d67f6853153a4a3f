"""The board: spaces that are drawn once, and the marks, pieces and middle that change."""

from collections.abc import Mapping
from functools import cache, lru_cache

from django.utils.translation import get_language
from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.rendering import render
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.spaces import TILES, standing_on
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import DEEDS, HOTEL
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text
from games.rulesets.rent_party.view import View


def stage(regions: Mapping[str, Markup]) -> Markup:
    return render("rent_party/board", spaces=_spaces(get_language()), regions=regions)


@cache
def _spaces(language: str | None) -> Markup:
    return render("rent_party/spaces", tiles=TILES)


def tools(context: RenderContext) -> Markup:
    view = context.view
    is_playing = view.viewer in view.still_in and not view.winners
    return context.part("rent_party/tools", me=view.viewer if is_playing else None)


def marks(context: RenderContext) -> Markup:
    game: View = context.view.game
    tokens = tuple([seat.token for seat in context.seats])
    return _marks(tokens, tuple(game.owners), tuple(game.houses), tuple(game.mortgaged))


@lru_cache(maxsize=1024)
def _marks(
    tokens: tuple[str, ...],
    owners: tuple[int | None, ...],
    houses: tuple[int, ...],
    mortgaged: tuple[bool, ...],
) -> Markup:
    return NOTHING.join(
        _mark(at, owner, tokens[owner], houses[at], mortgaged[at])
        for at in DEEDS
        if (owner := owners[at]) is not None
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
