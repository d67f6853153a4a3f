"""The board: spaces that are rendered once, the pieces on them, and the dice at its foot."""

from collections.abc import Mapping

from markupsafe import Markup

from games.pages import log
from games.pages.context import NOTHING, RenderContext
from games.pages.rendering import Locale, cached_part, render
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.market.lots import on_sale
from games.pages.rent_party.spaces import TILES, standing_on
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import LOTS
from games.rulesets.rent_party.lots import next_market_round
from games.rulesets.rent_party.sales import MarketResult
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text
from games.rulesets.rent_party.view import View


def stage(regions: Mapping[str, Markup]) -> Markup:
    spaces = cached_part(Locale.active(), "rent_party/spaces", tiles=TILES)
    return render("rent_party/board", spaces=spaces, regions=regions)


def tools(context: RenderContext) -> Markup:
    view = context.view
    is_playing = view.viewer in view.still_in and not view.winners
    return context.cached_part("rent_party/tools", me=view.viewer if is_playing else None)


def pieces(context: RenderContext) -> Markup:
    game: View = context.view.game
    parts = []
    if game.deed_in_play is not None:
        spaces = game.auction.spaces if game.auction else [game.deed_in_play]
        parts.append(context.cached_part("rent_party/in_play", spaces=tuple(spaces)))
    elif game.on_sale:
        spaces = [space for lot in game.on_sale for space in LOTS[lot]]
        parts.append(context.cached_part("rent_party/in_play", spaces=tuple(spaces)))
    for at, seats in standing_on(game).items():
        there = [
            (one, context.avatar(one), one == game.turn, game.jail[one] is not None)
            for one in seats
        ]
        parts.append(context.cached_part("rent_party/crowd", tile=TILES[at], pieces=tuple(there)))
    return NOTHING.join(parts)


def middle(context: RenderContext) -> Markup:
    game: View = context.view.game
    if game.deed_in_play is not None:
        deed = deed_card(context, game.deed_in_play, brief=True)
        return _drawn_card(context) + context.part(
            "rent_party/for_sale",
            context=context,
            game=game,
            tiles=TILES,
            dice=_dice(context),
            deed=deed,
        )
    if game.market:
        return context.render("rent_party/market/middle", game=game, on_sale=on_sale(game))
    # Only the caption is drawn again for those whom it calls “you”.
    version = context.table.version
    before, signpost = context.reuse(_before_caption, (version, game)), _signpost(context)
    # The log tells how the game was set up, and until more happens the foot has only the title.
    latest = log.linked_caption(context, 2 if signpost else 3) if version > 1 else []
    caption = context.part(
        "rent_party/caption",
        sentences=latest,
        is_first_turn=not game.dice,
        is_result=bool(game.winners),
    )
    return NOTHING.join(filter(None, [before, caption, signpost]))


def _before_caption(context: RenderContext) -> Markup:
    game: View = context.view.game
    pot = NOTHING
    if game.rules.piggy_bank:
        pot = context.cached_part("rent_party/pot", amount=game.piggy_bank)
    return NOTHING.join(filter(None, [pot, _dice(context), _drawn_card(context)]))


def _signpost(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not game.rules.market_days or game.winners:
        return NOTHING
    return context.cached_part(
        "rent_party/market/signpost",
        round=next_market_round(game),
        has_just_closed=bool(_just_closed(context)),
    )


def _just_closed(context: RenderContext) -> MarketResult | None:
    latest = next(iter(context.recent.values()), None)
    has_closed = latest and facts.MarketClosed in map(type, latest.facts)
    return context.view.game.last_market if has_closed else None


def _dice(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not game.dice:
        return NOTHING
    rolls = (
        number for number, seen in context.recent.items() if facts.Rolled in map(type, seen.facts)
    )
    return context.cached_part("rent_party/dice", dice=game.dice, last_roll=next(rolls, ""))


def _drawn_card(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not (card := game.card) or game.auction or game.winners:
        return NOTHING
    deck_name, text = (
        context.say(DECK_NAMES[card.deck]),
        context.say_linked(card_text(card.deck, card.card)),
    )
    return context.cached_part("rent_party/drawn_card", card=card, deck_name=deck_name, text=text)
