"""Offers: choosing a partner, drafting, reviewing and answering."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import QueryDict
from markupsafe import Markup

from games.actions.play import NOTE_LIMIT
from games.amounts import amount_in, read_amount
from games.errors import Invalid
from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.deeds import by_group
from games.pages.rent_party.outlook import swaps
from games.pages.rent_party.spaces import TILES
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party import moves, worth
from games.rulesets.rent_party.board import COLOR_SETS, DECKS, DEEDS
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.sentences.cards import DECK_NAMES
from games.rulesets.rent_party.state import Terms
from games.rulesets.rent_party.trade import why_not_trade
from games.rulesets.rent_party.view import View
from games.translating import printed


@dataclass(frozen=True)
class Side:
    """What one party receives."""

    seat: int
    gets: Bundle
    completes: list[str]
    interest: int
    cash_after: int


def _side(game: View, seat: int, gets: Bundle, gives: Bundle) -> Side:
    held = {*worth.deeds_of(game, seat), *gets.deeds}.difference(gives.deeds)
    completes = [
        printed(name)
        for name, streets in COLOR_SETS.items()
        if held.issuperset(streets) and not set(gets.deeds).isdisjoint(streets)
    ]
    interest = worth.interest_due(game, gets.deeds)
    return Side(
        seat, gets, completes, interest, game.cash[seat] + gets.cash - gives.cash - interest
    )


def _sides(game: View, me: int, offer: moves.Offer) -> list[Side]:
    return [_side(game, me, offer.take, offer.give), _side(game, offer.to, offer.give, offer.take)]


def _fields(offer: moves.Offer) -> list[tuple[str, object]]:
    """An offer as the fields that `read_offer` reads."""
    fields: list[tuple[str, object]] = [("to", offer.to)]
    for name, bundle in ("give", offer.give), ("take", offer.take):
        fields += [(name, item) for item in (*bundle.deeds, *bundle.passes)]
        if bundle.cash:
            fields.append((f"{name}_cash", bundle.cash))
    return fields


def review_query(offer: moves.Offer) -> str:
    return urlencode([("sheet", "review"), *_fields(offer)])


def read_offer(form: QueryDict) -> moves.Offer:
    def bundle(name: str) -> Bundle:
        chosen = form.getlist(name)
        return Bundle(
            amount_in(form, f"{name}_cash"),
            tuple(at for at in DEEDS if str(at) in chosen),
            tuple(deck for deck in DECKS if deck in chosen),
        )

    return moves.Offer(read_amount(form.get("to", "")), bundle("give"), bundle("take"))


def _partners(context: RenderContext) -> list[int]:
    game: View = context.view.game
    me = context.view.viewer
    return [] if me is None or game.out[me] or game.winners else worth.others(game, me)


def partners_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    partners = {seat: worth.deeds_of(game, seat) for seat in _partners(context)}
    if not partners:
        return NOTHING
    me = context.view.viewer
    assert me is not None
    suggested = [
        (offer.to, _sides(game, me, offer), review_query(offer)) for offer in swaps(game, me)
    ]
    return context.render(
        "rent_party/sheets/partners", game=game, partners=partners, swaps=suggested
    )


def draft_sheet(context: RenderContext, problem: str = "") -> Markup:
    game: View = context.view.game
    me, partner = context.view.viewer, context.number("to", _partners(context))
    if me is None or partner is None:
        return NOTHING
    seats = (me, partner)
    return context.render(
        "rent_party/sheets/draft",
        game=game,
        tiles=TILES,
        partner=partner,
        problem=problem,
        deeds={seat: by_group(worth.deeds_of(game, seat)) for seat in seats},
        built_on={at for at in DEEDS if worth.set_has_buildings(game, at)},
        passes={seat: worth.passes_of(game, seat) for seat in seats},
        deck_names=DECK_NAMES,
    )


def review_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or context.number("to", _partners(context)) is None:
        return NOTHING
    try:
        offer = read_offer(context.request.query)
    except Invalid as error:
        return draft_sheet(context.refusing(error))
    if reason := why_not_trade(game, me, offer.to, Terms(offer.give, offer.take)):
        if field := _cash_at_fault(game, me, offer, reason):
            return draft_sheet(context.refusing(Invalid(context.say(reason), field)))
        return draft_sheet(context, context.say(reason))
    return _render_offer(context, "review", me, offer, fields=_fields(offer), note_limit=NOTE_LIMIT)


def _cash_at_fault(game: View, me: int, offer: moves.Offer, reason: Phrase) -> str:
    """The field whose cash, offered alone, is refused for the same reason."""
    alone = {
        "give_cash": Terms(Bundle(offer.give.cash), Bundle()),
        "take_cash": Terms(Bundle(), Bundle(offer.take.cash)),
    }
    reasons = {name: why_not_trade(game, me, offer.to, terms) for name, terms in alone.items()}
    return next((name for name, found in reasons.items() if found == reason), "")


def offer_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me, offers = context.view.viewer, {offer.id: offer for offer in game.offers}
    number = context.number("id", offers)
    if me is None or number is None or (terms := offers[number].terms) is None:
        return NOTHING
    by, to = offers[number].by, offers[number].to
    hindrance: Phrase | None = why_not_trade(game, by, to, terms)
    if by == me:
        mine = moves.Offer(to, terms.give, terms.take)
    else:
        mine = moves.Offer(by, terms.take, terms.give)
    replies = {
        move.__struct_config__.tag: move
        for move in context.moves
        if isinstance(move, moves.Accept | moves.Reject | moves.Withdraw) and move.offer == number
    }
    note = context.offer_notes.get(number, "")
    return _render_offer(
        context, "offer", me, mine, by=by, replies=replies, hindrance=hindrance, note=note
    )


def _render_offer(
    context: RenderContext, name: str, me: int, offer: moves.Offer, **values: object
) -> Markup:
    game: View = context.view.game
    return context.render(
        f"rent_party/sheets/{name}",
        game=game,
        tiles=TILES,
        partner=offer.to,
        sides=_sides(game, me, offer),
        draft=urlencode([("sheet", "draft"), *_fields(offer)]),
        **values,
    )
