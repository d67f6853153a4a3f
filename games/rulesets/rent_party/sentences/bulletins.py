"""A market's call and its outcome, as a nudge tells one reader. All of it is public."""

from collections.abc import Iterator, Sequence

from games.rulesets.base import Bulletin
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party.lots import next_market_round
from games.rulesets.rent_party.sales import LotSale, MarketResult, Price
from games.rulesets.rent_party.sentences.markets import why_it_lost
from games.rulesets.rent_party.sentences.names import lot_name, lot_names
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import still_in


def bulletin(view: View, reader: int | None) -> Bulletin | None:
    if not view.rules.market_days:
        return None
    result = view.last_market
    reveal = list(_reveal(result, reader)) if result else []
    if not (view.winners or view.on_sale):
        return Bulletin(_outcome(result, reader), [reveal]) if result else None
    if view.winners:
        return Bulletin(_finish(view, reader), [[_final_scores(view, reader)], reveal])
    lots = lot_names(view.on_sale)
    if result is None:
        return Bulletin(_("Market day: {lots}", lots=lots), [])
    outcome = _outcome(result, reader)
    if next_market_round(view):
        title = _("{outcome} Next up: {lots}", outcome=outcome, lots=lots)
    else:
        title = _("{outcome} Last market: {lots}", outcome=outcome, lots=lots)
    tab = None if reader is None else view.tabs.get(reader)
    return Bulletin(title, [reveal, [_("Your tab is {tab}.", tab=tab)] if tab else []])


def _outcome(result: MarketResult, reader: int | None) -> Phrase:
    """The one thing about a market that this reader most wants to know."""
    wanted = {price.lot for price in result.prices if price.seat == reader}
    sales = sorted(result.sales, key=lambda sale: (sale.seat != reader, sale.lot not in wanted))
    if not sales:
        return _("Nothing was sold.")
    name, lot = Who(sales[0].seat), lot_name(sales[0].lot)
    if sales[0].seat == reader:
        return _("You won {lot}!", lot=lot)
    if sales[0].lot in wanted:
        return _("{name} beat you to {lot}.", name=name, lot=lot)
    return _("{name} won {lot}.", name=name, lot=lot)


def _reveal(result: MarketResult, reader: int | None) -> Iterator[Phrase]:
    explained = _to_explain(result, reader)
    for sale in sorted(result.sales, key=lambda sale: sale.seat != reader):
        yield _sale(result, sale, reader, explained)
        if reader is not None and (paid := sale.payments.get(reader)):
            yield _("You were paid {amount} for your part.", amount=paid)
    yield from filter(None, (why_it_lost(price, reader) for price in explained))
    if result.unsold:
        yield _("Nobody won {lots}.", lots=lot_names(result.unsold))


def _to_explain(result: MarketResult, reader: int | None) -> list[Price]:
    """One price for each reason that a lot was lost for, and the reader's own if it can be."""
    own_last = sorted(result.prices, key=lambda price: price.seat == reader)
    return list({(it.lot, it.verdict): it for it in own_last if why_it_lost(it, reader)}.values())


def _sale(
    result: MarketResult, sale: LotSale, reader: int | None, explained: Sequence[Price]
) -> Phrase:
    rivals = [one for one in result.prices if one.lot == sale.lot and one.seat != sale.seat]
    about: dict[str, Value] = {"name": Who(sale.seat), "lot": lot_name(sale.lot)}
    if sale.seat == reader:
        won = _("You took {lot} at {price}", price=sale.price, **about)
    else:
        won = _("{name} took {lot} at {price}", price=sale.price, **about)
    if not rivals:
        return _("{won}, with no other bid.", won=won)
    prices = [
        _("your {price}", price=one.amount)
        if one.seat == reader
        else _("{name}’s {price}", name=Who(one.seat), price=one.amount)
        for one in rivals
        if one not in explained
    ]
    if not prices:
        return Phrase("{won}.", {"won": won})
    return _("{won}, against {prices}.", won=won, prices=prices)


def _ranking(view: View) -> list[tuple[int, int]]:
    """The seats that are still in and their net worths, the richest first."""
    worths = view.net_worth
    return sorted(((seat, worths[seat]) for seat in still_in(view)), key=lambda row: -row[1])


def _finish(view: View, reader: int | None) -> Phrase:
    ranking, names = _ranking(view), [Who(seat) for seat in view.winners]
    if len(names) > 1:
        return _("A dead heat! {names} share the win", names=names)
    if len(ranking) == 1:
        return _("You won!") if reader in view.winners else _("{name} won!", name=names)
    margin = ranking[0][1] - ranking[1][1]
    if reader in view.winners:
        return ngettext("You won by {count} buck!", "You won by {count} bucks!", margin)
    return ngettext(
        "{name} won by {count} buck!", "{name} won by {count} bucks!", margin, name=names
    )


def _final_scores(view: View, reader: int | None) -> Phrase:
    scores = [
        _("you {worth}", worth=worth)
        if seat == reader
        else _("{name} {worth}", name=Who(seat), worth=worth)
        for seat, worth in _ranking(view)
    ]
    return _("The final net worths: {scores}.", scores=scores)
