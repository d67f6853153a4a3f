"""Sentences that the news has in place of longer ones, or of several."""

from collections.abc import Sequence

from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.sales import LotSale
from games.rulesets.rent_party.sentences.deeds import few_deeds
from games.rulesets.rent_party.sentences.money import inherited
from games.rulesets.rent_party.sentences.names import deed_name, lot_name, lot_names, party


def paid_all_round(payments: Sequence[facts.Paid]) -> Phrase:
    """For the two cards that involve every player."""
    first, total = payments[0], sum(paid.amount for paid in payments)
    if first.reason == "pay_each":
        told = _(
            "{name} bought everyone dinner, for {total}.", name=party(first.payer), total=total
        )
        return told.to(first.payer, _("You bought everyone dinner, for {total}."))
    told = _("{name} passed the hat, and collected {total}.", name=party(first.payee), total=total)
    return told.to(first.payee, _("You passed the hat, and collected {total}."))


def tab_raised(fact: facts.TabRaised) -> Phrase:
    told = _("{name}’s tab rose to {tab}.", name=Who(fact.seat), tab=fact.tab)
    return told.to(fact.seat, _("Your tab rose to {tab}."))


def pass_kept(seat: int) -> Phrase:
    return _("{name} drew a Jail pass.", name=Who(seat)).to(seat, _("You drew a Jail pass."))


def estate(fact: facts.Inherited | facts.EstateSeized) -> Phrase:
    if isinstance(fact, facts.Inherited):
        return inherited(fact.seat, fact.debtor, few_deeds(fact.deeds))
    return _("The bank took back {deeds}.", deeds=few_deeds(fact.deeds))


def auctioned(won: facts.LotWon, shown: facts.BidsShown | None) -> Phrase:
    told = _(
        "{name} won {deed} at auction for {price}.",
        name=Who(won.seat),
        deed=deed_name(won.space),
        price=won.price,
    )
    for seat, bids in shown.answers.items() if shown else ():
        if won.space in bids:
            beaten = _("{name} won {deed} for {price}, against your {bid}.", bid=bids[won.space])
            told = told.to(seat, beaten)
    return told.to(won.seat, _("You won {deed} at auction for {price}."))


def market_day(opened: facts.MarketOpened) -> Phrase:
    return _("Market day: {lots} went on sale.", lots=lot_names(opened.lots))


def sold(sale: LotSale, shown: facts.PricesShown) -> Phrase:
    told = _(
        "{name} won {lot} for {price}.",
        name=Who(sale.seat),
        lot=lot_name(sale.lot),
        price=sale.price,
    )
    for seat, amount in sale.payments.items():
        paid = _(
            "{name} won {lot} for {price}, and paid you {amount} for your part.", amount=amount
        )
        told = told.to(seat, paid)
    for price in shown.prices:
        if (price.lot, price.verdict) == (sale.lot, "outbid"):
            beaten = _("{name} won {lot} for {price}, against your {bid}.", bid=price.amount)
            told = told.to(price.seat, beaten)
    return told.to(sale.seat, _("You won {lot} for {price}!"))
