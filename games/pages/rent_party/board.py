"""The board: spaces that are drawn once, and the marks, pieces and middle that change."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from games.pages.drawing import draw, joined
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.spaces import TILES, standing_on
from games.pages.scene import Scene
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import DEEDS, HOTEL
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text
from games.rulesets.rent_party.view import View


def stage(regions: Mapping[str, Markup]) -> Markup:
    return draw("rent_party/board", tiles=TILES, regions=regions)


def tools(scene: Scene) -> Markup:
    view = scene.view
    is_playing = view.viewer in view.still_in and not view.winners
    return scene.part("rent_party/tools", me=view.viewer if is_playing else None)


def marks(scene: Scene) -> Markup:
    game: View = scene.view.game
    tokens = [seat.token for seat in scene.seats]
    return scene.parts.get(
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
    return draw(
        "rent_party/mark",
        tile=TILES[at],
        owner=owner,
        token=token,
        buildings=buildings,
        mortgaged=mortgaged,
    )


def pieces(scene: Scene) -> Markup:
    game: View = scene.view.game
    return scene.draw("rent_party/pieces", game=game, tiles=TILES, crowds=standing_on(game))


def middle(scene: Scene) -> Markup:
    game: View = scene.view.game
    card = game.card
    rolls = (
        number for number, seen in scene.recent.items() if facts.Rolled in map(type, seen.facts)
    )
    sentences = [sentence for told in scene.story[2::-1] for sentence in told.sentences]
    return scene.draw(
        "rent_party/middle",
        latest=sentences[-1 if card or not game.dice else -3 :],
        game=game,
        tiles=TILES,
        last_roll=next(rolls, ""),
        deed=None if game.deed_in_play is None else deed_card(scene, game.deed_in_play, brief=True),
        deck_name=card and scene.say(DECK_NAMES[card.deck]),
        card_text=card and scene.say(card_text(card.deck, card.card)),
    )
