"""Sentences about buying, building, mortgages and trades."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import HOTEL, SPACES
from games.rulesets.rent_party.facts.trades import Outcome
from games.rulesets.rent_party.moves import NOTHING
from games.rulesets.rent_party.sentences.names import contents, deed_names
from games.rulesets.rent_party.state import DeedMove, Terms

_OUTCOMES: dict[Outcome, Phrase] = {
    "rejected": _("{to} turned down {by}’s offer."),
    "withdrawn": _("{by} withdrew their offer to {to}."),
    "lapsed": _("{by}’s offer to {to} lapsed."),
}
_UNDOINGS: dict[DeedMove, Phrase] = {
    "build": _("{name} undid building on {deed}."),
    "sell": _("{name} undid selling on {deed}."),
    "mortgage": _("{name} undid mortgaging {deed}."),
    "unmortgage": _("{name} undid lifting the mortgage on {deed}."),
}


def tell_deed(fact: Fact) -> Phrase | None:
    match fact:
        case facts.Dealt(seat, deeds):
            return _("{name} was dealt {deeds}.", name=Who(seat), deeds=deed_names(deeds))
        case facts.Bought(seat, space, price):
            return _("{name} bought {deed} for {price}.", price=price, **_about(seat, space))
        case facts.Declined(seat, space):
            return _("{name} decided not to buy {deed}.", **_about(seat, space))
        case facts.Built(seat, space, houses, price) if houses == HOTEL:
            return _(
                "{name} opened a hotel on {deed} for {price}.", price=price, **_about(seat, space)
            )
        case facts.Built(seat, space, _houses, price):
            return _(
                "{name} built a house on {deed} for {price}.", price=price, **_about(seat, space)
            )
        case facts.BuildingsSold(seat, _houses, 0):
            return _("{name}’s buildings went back to the bank.", name=Who(seat))
        case facts.BuildingsSold(seat, left, refund):
            return _(
                "{name} raised {refund} by selling buildings on {deeds}.",
                name=Who(seat),
                refund=refund,
                deeds=deed_names(left),
            )
        case facts.Mortgaged(seat, space, amount):
            return _("{name} mortgaged {deed} for {amount}.", amount=amount, **_about(seat, space))
        case facts.Unmortgaged(seat, space, amount):
            return _(
                "{name} paid {amount} to lift the mortgage on {deed}.",
                amount=amount,
                **_about(seat, space),
            )
        case facts.Undone(step):
            return Phrase(_UNDOINGS[step.move].template, _about(step.seat, step.space))
    return None


def tell_trade(fact: Fact) -> Phrase | None:
    match fact:
        case facts.OfferMade(by=by, to=to, terms=None):
            return _("{by} made {to} an offer.", by=Who(by), to=Who(to))
        case facts.OfferMade(by=by, to=to, terms=Terms() as terms):
            if terms.give == NOTHING:
                return _("{by} asked {to} for {take}.", **_deal(by, to, terms))
            if terms.take == NOTHING:
                return _("{by} offered {to} {give} as a gift.", **_deal(by, to, terms))
            return _("{by} offered {to} {give} for {take}.", **_deal(by, to, terms))
        case facts.OfferClosed(by=by, to=to, outcome=outcome) if outcome in _OUTCOMES:
            return Phrase(_OUTCOMES[outcome].template, {"by": Who(by), "to": Who(to)})
        case facts.Traded(by=by, to=to, terms=terms):
            if terms.give == NOTHING:
                return _("{to} gave {by} {take}.", **_deal(by, to, terms))
            if terms.take == NOTHING:
                return _("{by} gave {to} {give}.", **_deal(by, to, terms))
            return _("It’s a deal: {by} gave {to} {give} for {take}.", **_deal(by, to, terms))
    return None


def _about(seat: int, space: int) -> dict[str, Value]:
    return {"name": Who(seat), "deed": SPACES[space].name}


def _deal(by: int, to: int, terms: Terms) -> dict[str, Value]:
    return {
        "by": Who(by),
        "to": Who(to),
        "give": contents(terms.give),
        "take": contents(terms.take),
    }
