"""The opening of the last market's envelopes."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.market.lots import LOT_AT, Lot
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.facts import MarketAnswered, MarketClosed
from games.rulesets.rent_party.lots import next_market_round
from games.rulesets.rent_party.sales import LotSale, MarketResult
from games.rulesets.rent_party.sentences.markets import why_it_lost
from games.rulesets.rent_party.sentences.names import lot_name, lot_names
from games.rulesets.rent_party.view import View
from games.table.engine import How
from games.table.player_state import named
from games.table.view import Seen


@dataclass(frozen=True)
class Outcome:
    lot: Lot
    prices: dict[int, int | None]
    """By seat, in the order of opening: those who named none, and then from the lowest up."""
    sale: LotSale | None
    notes: list[Phrase]


def dialog(context: RenderContext) -> Markup:
    """The browser opens it once, so it is there until its viewer has answered the next market."""
    game: View = context.view.game
    result, me = game.last_market, context.view.viewer
    if result is None or (game.market and me in game.market.answered):
        return NOTHING
    is_replay = context.table.revealed_seed and not game.winners
    if is_replay or (game.winners and me is None and not context.table.is_shared):
        return NOTHING
    return context.reuse(_dialog, (result, _is_fresh(context)))


def _dialog(context: RenderContext) -> Markup:
    return context.render(
        "rent_party/market/reveal_dialog",
        round=context.view.game.last_market.round,
        envelopes=context.reuse(envelopes, context.view.game.last_market),
        is_fresh=_is_fresh(context),
    )


def sheet(context: RenderContext) -> Markup:
    shown = envelopes(context)
    return shown and context.render("rent_party/market/reveal_sheet", envelopes=shown)


def envelopes(context: RenderContext) -> Markup:
    game: View = context.view.game
    if (result := game.last_market) is None:
        return NOTHING
    if not result.prices:
        news = _("Nobody bid for {lots}.", lots=lot_names(result.lots))
        return context.render("rent_party/market/no_bids", news=news)
    # Everyone looks at a shared device for this.
    me = None if context.table.is_shared else context.view.viewer
    return context.render(
        "rent_party/market/envelopes",
        outcomes=_outcomes(result, me),
        own_news=None if me is None else _for_seat(result, me),
        has_won=any(sale.seat == me for sale in result.sales),
        reader=me,
    )


def after_answer(context: RenderContext, moves: Sequence[Seen]) -> Sequence[Phrase]:
    """How things stand for someone who answered a market by link, and what they will hear next."""
    game: View = context.view.game
    if not any(MarketAnswered in map(type, move.facts) for move in moves):
        return ()
    if game.market:
        return _("Done. Your answer is sealed."), _(
            "The envelopes open when the others have answered. We will tell you how it went."
        )
    if next_market_round(game):
        coming = _("We will tell you when the next market opens, or sooner if you are needed.")
    else:
        coming = _("We will send you the result, or tell you sooner if you are needed.")
    return _("Done. The envelopes are open, and the rounds are playing."), coming


def _is_fresh(context: RenderContext) -> bool:
    """With no script, nothing remembers that it was seen. So it shows until the viewer moves."""
    for move in context.recent.values():
        if MarketClosed in map(type, move.facts):
            return True
        if (move.seat, move.how) == (context.view.viewer, How.HAND):
            return False
    return not context.table.is_live and context.view.viewer is not None


def _outcomes(result: MarketResult, me: int | None) -> list[Outcome]:
    seats = sorted({*result.passed, *(price.seat for price in result.prices)})
    outcomes = []
    for at in result.lots:
        bids = [price for price in reversed(result.prices) if price.lot == at]
        amounts = {price.seat: price.amount for price in bids}
        sale = next((sale for sale in result.sales if sale.lot == at), None)
        notes = [why for price in reversed(bids) if (why := why_it_lost(price, me))]
        outcomes.append(
            Outcome(
                LOT_AT[at],
                {seat: None for seat in seats if seat not in amounts} | amounts,
                sale,
                [*notes, *_payments(sale, me)] if sale else notes,
            )
        )
    return outcomes


def _payments(sale: LotSale, me: int | None) -> list[Phrase]:
    shares: list[Value] = [
        _(
            "{amount} to {who}",
            amount=amount,
            who=_("the bank") if payee is None else named([payee], me),
        )
        for payee, amount in sale.payments.items()
    ]
    tab = [_("{amount} goes on the tab.", amount=sale.on_tab)] if sale.on_tab else []
    return [_("Paid: {shares}.", shares=shares), *tab]


def _for_seat(result: MarketResult, me: int) -> Phrase:
    paid = sum(sale.payments.get(me, 0) for sale in result.sales)
    if won := next((sale for sale in result.sales if sale.seat == me), None):
        return _("You won {lot}!", lot=lot_name(won.lot))
    shortfalls = [
        (sale.price - price.amount, price.lot)
        for price in result.prices
        for sale in result.sales
        if (price.seat, price.lot, price.verdict) == (me, sale.lot, "outbid")
    ]
    if shortfalls:
        gap, lot = min(shortfalls)
        return _("You missed {lot} by {gap}.", lot=lot_name(lot), gap=gap)
    return _("You were paid {amount}.", amount=paid) if paid else _("You keep your bucks.")
