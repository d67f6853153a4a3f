"""Offers: choosing a partner, drafting, reviewing and answering."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup
from msgspec.structs import replace

from games.actions.play import NOTE_LIMIT
from games.amounts import amount_in, read_amount
from games.errors import Invalid
from games.pages import offers
from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.deeds import by_group
from games.pages.rent_party.outlook import swaps
from games.pages.rent_party.spaces import TILES
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party import facts, moves, worth
from games.rulesets.rent_party.board import COLOR_SETS, DECKS, DEEDS
from games.rulesets.rent_party.lots import larger_bill
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.sentences.cards import DECK_NAMES
from games.rulesets.rent_party.state import Terms
from games.rulesets.rent_party.tabs import market_means, tab_of
from games.rulesets.rent_party.trade import why_malformed, why_not_trade
from games.rulesets.rent_party.view import View
from games.translating import printed


@dataclass(frozen=True)
class Side:
    """What one party receives."""

    seat: int
    gets: Bundle
    completes: list[str]
    interest: int
    to_tab: int
    cash_after: int


def _side(game: View, seat: int, gets: Bundle, gives: Bundle) -> Side:
    held = {*worth.deeds_of(game, seat), *gets.deeds}.difference(gives.deeds)
    completes = [
        printed(name)
        for name, streets in COLOR_SETS.items()
        if held.issuperset(streets) and not set(gets.deeds).isdisjoint(streets)
    ]
    interest = worth.interest_due(game, gets.deeds)
    cash = game.cash[seat] + gets.cash - gives.cash - interest
    to_tab = max(0, min(tab_of(game, seat), gets.cash, cash))
    return Side(seat, gets, completes, interest, to_tab, cash - to_tab)


def _voids_answer(game: View, mine: Side) -> bool:
    """Whether the viewer could no longer pay for what they have sealed."""
    if game.market and game.market.own_prices:
        seat, cash = mine.seat, game.cash.copy()
        cash[seat] = mine.cash_after
        after = replace(game, cash=cash, tabs={seat: tab_of(game, seat) - mine.to_tab})
        return larger_bill(game, seat, game.market.own_prices) > market_means(after, seat)
    return bool(game.auction and game.auction.sealed) and 0 <= mine.cash_after < game.reserved


def _sides(game: View, me: int, offer: moves.Offer) -> list[Side]:
    return [_side(game, me, offer.take, offer.give), _side(game, offer.to, offer.give, offer.take)]


def offer_fields(offer: moves.Offer) -> list[tuple[str, object]]:
    """An offer as the fields that `read_offer` reads."""
    fields: list[tuple[str, object]] = [("to", offer.to)]
    for name, bundle in ("give", offer.give), ("take", offer.take):
        fields += [(name, item) for item in (*bundle.deeds, *bundle.passes)]
        if bundle.cash:
            fields.append((f"{name}_cash", bundle.cash))
    return fields


def review_query(offer: moves.Offer) -> str:
    return urlencode([("sheet", "review"), *offer_fields(offer)])


def ticked_on(form: QueryDict, name: str) -> Bundle:
    """What is ticked on one side."""
    return _bundle_of(form.getlist(name))


def _bundle_of(chosen: Collection[str]) -> Bundle:
    deeds = tuple(at for at in DEEDS if str(at) in chosen)
    return Bundle(0, deeds, tuple(deck for deck in DECKS if deck in chosen))


def read_offer(form: QueryDict) -> moves.Offer:
    def bundle(name: str) -> Bundle:
        return replace(ticked_on(form, name), cash=amount_in(form, f"{name}_cash"))

    return moves.Offer(read_amount(form.get("to", "")), bundle("give"), bundle("take"))


def partners_of(context: RenderContext) -> list[int]:
    game: View = context.view.game
    me = context.view.viewer
    return [] if me is None or game.out[me] or game.winners else worth.others(game, me)


def partners_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    partners = {seat: worth.deeds_of(game, seat) for seat in partners_of(context)}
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


def draft_sheet(context: RenderContext, refusal: Invalid | None = None) -> Markup:
    game: View = context.view.game
    me, partner = context.view.viewer, context.number("to", partners_of(context))
    if me is None or partner is None:
        return offers.without_partner(context)
    query, hindrance = context.request.query, None
    with suppress(Invalid):  # An amount that is half typed is no fault yet.
        hindrance = None if refusal else _hindrance(context, me, read_offer(query))
    ticked = {me: ticked_on(query, "give"), partner: ticked_on(query, "take")}
    rows = {"give": _rows(context, "give", me), "take": _rows(context, "take", partner)}
    seen, changed = _mortgage_changes(context)
    return (context.refusing(refusal) if refusal else context).render(
        "rent_party/sheets/draft",
        game=game,
        tiles=TILES,
        partner=partner,
        seen=seen,
        problems=[hindrance and hindrance.message, *changed],
        refusal=refusal,
        ticked=ticked,
        listed=offers.as_listed({name: (*it.deeds, *it.passes) for name, it in rows.items()}),
        rows=rows,
        by_group=by_group,
        built_on={at for at in DEEDS if worth.set_has_buildings(game, at)},
        deck_names=DECK_NAMES,
    )


def review_sheet(context: RenderContext) -> Markup:
    me = context.view.viewer
    if me is None or context.number("to", partners_of(context)) is None:
        return offers.without_partner(context)
    try:
        offer = read_offer(context.request.query)
    except Invalid as error:
        return draft_sheet(context, error)
    if reason := why_malformed(Terms(offer.give, offer.take)):
        return draft_sheet(context, Invalid(context.say(reason)))
    if (hindrance := _hindrance(context, me, offer)) and not offers.is_being_reviewed(context):
        return draft_sheet(context, hindrance)
    seen, changed = _mortgage_changes(context)
    return render_offer(
        context,
        "review",
        me,
        offer,
        fields=offer_fields(offer),
        seen=seen,
        problems=changed + offers.replacing(context, offer.to),
        note_limit=NOTE_LIMIT,
    )


def offer_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me, by_id = context.view.viewer, {offer.id: offer for offer in game.offers}
    number = context.number("id", by_id)
    if me is None or number is None or (terms := by_id[number].terms) is None:
        return offers.ended(context, facts.OfferClosed, facts.Traded)
    by, to = by_id[number].by, by_id[number].to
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
    return render_offer(
        context,
        "offer",
        me,
        mine,
        by=by,
        replies=replies,
        note=note,
        draft=urlencode(
            [("sheet", "draft"), *offer_fields(mine), ("note", note if by == me else "")]
        ),
    )


def _rows(context: RenderContext, name: str, seat: int) -> Bundle:
    """What the seat holds, and what has changed hands since the draft showed it."""
    game: View = context.view.game
    query = context.request.query
    passes = (deck for deck in DECKS if game.passes.get(deck) == seat)
    held = map(str, (*worth.deeds_of(game, seat), *passes))
    return _bundle_of({*held, *query.getlist(name), *offers.listed(query, name)})


def _hindrance(
    context: RenderContext, me: int, offer: moves.Offer, is_theirs: bool = False
) -> Invalid | None:
    """The offer is as the viewer would make it, even if it `is_theirs`."""
    game: View = context.view.game
    leads = {game.auction.leader: game.auction.high_bid} if game.auction else {}
    terms = Terms(offer.give, offer.take)
    reason = why_not_trade(game, me, offer.to, terms, leads.get(me, 0), leads.get(offer.to, 0))
    made = (offer.to, moves.Offer(me, offer.take, offer.give)) if is_theirs else (me, offer)
    reason = reason or offers.why_lopsided(context, *made)
    return Invalid(context.say(reason), _cash_at_fault(game, me, offer, reason)) if reason else None


def _cash_at_fault(game: View, me: int, offer: moves.Offer, reason: Phrase) -> str:
    """The field whose cash, offered alone, is refused for the same reason."""
    alone = {
        "give_cash": Terms(Bundle(offer.give.cash), Bundle()),
        "take_cash": Terms(Bundle(), Bundle(offer.take.cash)),
    }
    reasons = {name: why_not_trade(game, me, offer.to, terms) for name, terms in alone.items()}
    return next((name for name, found in reasons.items() if found == reason), "")


def _mortgage_changes(context: RenderContext) -> tuple[str, list[str]]:
    game: View = context.view.game
    query = context.request.query
    chosen = ticked_on(query, "give").deeds + ticked_on(query, "take").deeds
    seen, before = offers.changes(query, {at: int(game.mortgaged[at]) for at in DEEDS}, chosen)
    mortgaged = _("%(deed)s has been mortgaged since you chose it.")
    lifted = _("The mortgage on %(deed)s has been lifted since you chose it.")
    return seen, [
        (mortgaged if game.mortgaged[at] else lifted) % {"deed": TILES[at].name} for at in before
    ]


def render_offer(
    context: RenderContext,
    name: str,
    me: int,
    offer: moves.Offer,
    problems: Sequence[str] = (),
    **values: object,
) -> Markup:
    game: View = context.view.game
    sides = _sides(game, me, offer)
    hindrance = _hindrance(context, me, offer, is_theirs=values.get("by") == offer.to)
    voided = _("If it is accepted, you could not pay your sealed bid, so that becomes a pass.")
    return context.render(
        f"rent_party/sheets/{name}",
        game=game,
        tiles=TILES,
        partner=offer.to,
        sides=sides,
        hindrance=hindrance and hindrance.message,
        problems=[*problems, voided] if _voids_answer(game, sides[0]) else [*problems],
        **values,
    )
