"""Sentences about markets."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.sales import LotSale, Price, Verdict
from games.rulesets.rent_party.sentences.auctions import opened, sealed
from games.rulesets.rent_party.sentences.names import lot_name, lot_names

_WHY_NOT: dict[Verdict, Phrase] = {
    "won_other_lot": _("{name} bid {price} for {lot}, but won the other lot: nobody wins two."),
    "tie_holds_less": _("{name} also bid {price} for {lot}, but held less of it."),
    "tie_is_richer": _("{name} also bid {price} for {lot}, but a tie goes to the poorer player."),
    "tie_plays_later": _("{name} also bid {price} for {lot}, but plays later."),
}
_WHY_NOT_YOU: dict[Verdict, Phrase] = {
    "won_other_lot": _("You bid {price} for {lot}, but won the other lot: nobody wins two."),
    "tie_holds_less": _("You also bid {price} for {lot}, but held less of it."),
    "tie_is_richer": _("You also bid {price} for {lot}, but a tie goes to the poorer player."),
    "tie_plays_later": _("You also bid {price} for {lot}, but play later."),
}


def tell_market(fact: Fact) -> Phrase | None:
    match fact:
        case facts.LotsShuffled(lots):
            return _("The markets will sell, in this order, {lots}.", lots=lot_names(lots))
        case facts.MarketOpened(lots):
            return _("Market day! Bids opened for {lots}.", lots=lot_names(lots))
        case facts.MarketAnswered(seat, prices):
            return sealed(seat, prices, lot_name)
        case facts.PricesShown(prices, passed):
            answers: dict[int, dict[int, int]] = {seat: {} for seat in passed}
            for price in prices:
                answers.setdefault(price.seat, {})[price.lot] = price.amount
            return opened(answers, lot_name)
        case facts.LotSold(sale):
            return sold(sale)
        case facts.MarketClosed(result) if result.unsold:
            return _("Nobody won {lots}.", lots=lot_names(result.unsold))
    return None


def sold(sale: LotSale) -> Phrase:
    about: dict[str, Value] = {"name": Who(sale.seat), "lot": lot_name(sale.lot)}
    if sale.bill == sale.price:
        told = _("Sold! {name} won {lot} for {price}.", price=sale.price, **about)
        return told.to(sale.seat, _("Sold! You won {lot} for {price}."))
    return _(
        "Sold! {name} won {lot} at a price of {price}, and paid {bill}.",
        price=sale.price,
        bill=sale.bill,
        **about,
    ).to(sale.seat, _("Sold! You won {lot} at a price of {price}, and paid {bill}."))


def why_it_lost(price: Price, reader: int | None) -> Phrase | None:
    """For a price that no higher one beat, and that lost all the same."""
    reasons = _WHY_NOT_YOU if price.seat == reader else _WHY_NOT
    if (sentence := reasons.get(price.verdict)) is None:
        return None
    return _(sentence.template, name=Who(price.seat), price=price.amount, lot=lot_name(price.lot))
