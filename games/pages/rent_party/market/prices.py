"""The dock while a market is open: naming prices, and waiting for the others'."""

from dataclasses import dataclass

from markupsafe import Markup

from games.amounts import read_amount
from games.errors import Invalid
from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.market import meanwhile
from games.pages.rent_party.market.lots import LOT_AT, Lot, on_sale, up_next
from games.rulesets.rent_party import lots
from games.rulesets.rent_party.appraisal import Appraisal, appraise, sensible_range
from games.rulesets.rent_party.board import TAB_LIMIT
from games.rulesets.rent_party.market import judge, why_not_price
from games.rulesets.rent_party.tabs import added_to_tab, short_at_market, tab_of
from games.rulesets.rent_party.view import MarketView, View
from games.rulesets.rent_party.worth import deeds_of, raisable
from games.table.player_state import strike_warning

STEP = 10


@dataclass(frozen=True)
class Shortfall:
    """Why a seat cannot pay a lot's lowest price."""

    tab: int
    """What its tab would come to. 0 in a game without tabs."""
    to_raise: int
    can_raise: bool
    """Whether mortgages and sales of buildings would do it."""


@dataclass(frozen=True)
class Stall:
    """A lot as it is offered to one seat."""

    lot: Lot
    appraisal: Appraisal
    slider: range
    """Its stops. Those under the lowest price stand for none. Empty if the seat cannot bid."""
    shortfall: Shortfall | None
    quote: Markup


def sealed(context: RenderContext, market: MarketView, me: int, *, voided: bool) -> Markup:
    offered = on_sale(context.view.game)
    told = context.render("rent_party/market/sealed", market=market, on_sale=offered, voided=voided)
    return told + meanwhile.flag(context, me)


def form(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    assert me is not None
    for lot in on_sale(game):
        # With no script, asking what a price would cost gets the same refusals as sealing it.
        typed = _typed_price(context, me, lot)
        if isinstance(typed, Invalid) and not context.request.refusal:
            context = context.refusing(typed)
    warning = strike_warning(context.view, me)
    return context.render(
        "rent_party/market/prices",
        game=game,
        stalls=[_stall(context, me, lot) for lot in on_sale(game)],
        warning=context.say(warning) if warning else "",
        tab_limit=TAB_LIMIT,
        if_both_win=_if_both_win(context, me),
        up_next=up_next(game),
        is_last=lots.next_market_round(game) is None,
        meanwhile=meanwhile.choices(context, me),
    )


def _stall(context: RenderContext, me: int, lot: Lot) -> Stall:
    game: View = context.view.game
    stops = slider(game, me, lot.at)
    shortfall = None if stops else _shortfall(game, me, lot)
    return Stall(lot, appraise(game, me, lot.at), stops, shortfall, _quote(context, me, lot))


def _shortfall(game: View, me: int, lot: Lot) -> Shortfall | None:
    bill = lots.bill(game, me, lot.at, lot.total)
    if not bill:  # Nobody bids for a lot that is all their own.
        return None
    short = short_at_market(game, me, bill)
    free = [at for at in deeds_of(game, me) if not lots.why_frozen(game, [at])]
    tab = tab_of(game, me) + added_to_tab(game, me, bill)
    return Shortfall(tab, short, raisable(game, free) >= short)


def slider(game: View, me: int, lot: int) -> range:
    """It goes well past what is sensible, and stays fine enough for a thumb. More can be typed."""
    sensible, most = sensible_range(game, me, lot), lots.highest_price(game, me, lot)
    if most is None:
        return range(0)
    lowest = lots.PRINTED_TOTAL[lot]
    span = min(most - lowest, max(lowest // 3, 3 * (sensible[1] - lowest) if sensible else 0))
    no_price = STEP * (1 + span // (6 * STEP))
    return range(lowest - no_price, lowest + span + 1, STEP)


def quotes(context: RenderContext) -> Markup:
    """What the prices in a form that has not been sent would mean."""
    game: View = context.view.game
    me = context.view.viewer
    if me is None:
        return NOTHING
    return NOTHING.join(_quote(context, me, it) for it in on_sale(game)) + _if_both_win(context, me)


def _if_both_win(context: RenderContext, me: int) -> Markup:
    game: View = context.view.game
    typed = {lot.at: _typed_price(context, me, lot) for lot in on_sale(game)}
    prices = {at: price for at, price in typed.items() if isinstance(price, int)}
    first = LOT_AT[judge(game, {me: prices})[0].lot] if len(prices) > 1 else None
    return context.part("rent_party/market/if_both_win", lot=first)


def _typed_price(context: RenderContext, me: int, lot: Lot) -> int | Invalid | None:
    name = f"bid-{lot.at}"
    if not (typed := context.request.typed.get(name, "").strip()):
        return None
    try:
        price = read_amount(typed, name)
    except Invalid as refusal:
        return refusal
    reason = why_not_price(context.view.game, me, lot.at, price)
    return Invalid(context.say(reason), name) if reason else price


def _quote(context: RenderContext, me: int, lot: Lot) -> Markup:
    game: View = context.view.game
    price = _typed_price(context, me, lot)
    sale = lots.quote(game, me, lot.at, price) if isinstance(price, int) else None
    return context.part(
        "rent_party/market/quote",
        lot=lot,
        problem=price.message if isinstance(price, Invalid) else "",
        sale=sale,
        has_share=lots.stake(game, me, lot.at) > 0,
        is_last=lots.next_market_round(game) is None,
        may_bid=price is None and lots.highest_price(game, me, lot.at) is not None,
        proceeds=lots.proceeds(game, me, lot.at, sale.price if sale else lot.total),
    )
