"""Sentences about buying, building, mortgages and trades."""

from collections.abc import Sequence

from games.rulesets.base import Fact
from games.rulesets.offers import tell_closed, tell_made
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import HOTEL, SPACES
from games.rulesets.rent_party.moves import NOTHING
from games.rulesets.rent_party.sentences.names import contents, deed_names
from games.rulesets.rent_party.state import DeedMove, Terms

_UNDOINGS: dict[DeedMove, tuple[Phrase, Phrase]] = {
    "build": (_("{name} undid building on {deed}."), _("You undid building on {deed}.")),
    "sell": (_("{name} undid selling on {deed}."), _("You undid selling on {deed}.")),
    "mortgage": (_("{name} undid mortgaging {deed}."), _("You undid mortgaging {deed}.")),
    "unmortgage": (
        _("{name} undid lifting the mortgage on {deed}."),
        _("You undid lifting the mortgage on {deed}."),
    ),
}


def tell_deed(fact: Fact) -> Phrase | None:
    match fact:
        case facts.Dealt(seat, deeds):
            told = _("{name} was dealt {deeds}.", name=Who(seat), deeds=deed_names(deeds))
            return told.to(seat, _("You were dealt {deeds}."))
        case facts.Bought(seat, space, price):
            told = _("{name} bought {deed} for {price}.", price=price, **_about(seat, space))
            return told.to(seat, _("You bought {deed} for {price}."))
        case facts.SetCompleted(seat, lot) if SPACES[lot].set:
            told = _("{name} completed {set}!", name=Who(seat), set=SPACES[lot].set)
            return told.to(seat, _("You completed {set}!"))
        case facts.SetCompleted(seat):
            told = _("{name} now owns all four stations!", name=Who(seat))
            return told.to(seat, _("You now own all four stations!"))
        case facts.Declined(seat, space):
            told = _("{name} decided not to buy {deed}.", **_about(seat, space))
            return told.to(seat, _("You decided not to buy {deed}."))
        case facts.Built():
            return tell_building([fact])
        case facts.BuildingsSold(seat, _houses, 0):
            told = _("{name}’s buildings went back to the bank.", name=Who(seat))
            return told.to(seat, _("Your buildings went back to the bank."))
        case facts.BuildingsSold():
            return tell_selling([fact])
        case facts.Mortgaged():
            return tell_mortgaging([fact])
        case facts.Unmortgaged():
            return tell_lifting([fact])
        case facts.Undone(step):
            told, own = _UNDOINGS[step.move]
            return Phrase(told.template, _about(step.seat, step.space)).to(step.seat, own)
    return None


# Each of these takes one seat's moves of one kind.


def tell_building(built: Sequence[facts.Built]) -> Phrase:
    seat, count, streets = built[0].seat, len(built), sorted({one.space for one in built})
    sets = list(dict.fromkeys(SPACES[street].set for street in streets))
    about: dict[str, Value] = {
        "name": Who(seat),
        "places": deed_names(streets) if len(streets) == 1 else sets,
        "price": sum(one.price for one in built),
    }
    hotels = sum(one.houses == HOTEL for one in built)
    if 0 < hotels < count:
        return ngettext(
            "{name} spent {price} on {places}, and opened a hotel.",
            "{name} spent {price} on {places}, and opened {count} hotels.",
            hotels,
            **about,
        ).to(
            seat,
            ngettext(
                "You spent {price} on {places}, and opened a hotel.",
                "You spent {price} on {places}, and opened {count} hotels.",
                hotels,
            ),
        )
    if hotels:
        return ngettext(
            "{name} opened a hotel on {places} for {price}.",
            "{name} opened {count} hotels on {places} for {price}.",
            count,
            **about,
        ).to(
            seat,
            ngettext(
                "You opened a hotel on {places} for {price}.",
                "You opened {count} hotels on {places} for {price}.",
                count,
            ),
        )
    return ngettext(
        "{name} built a house on {places} for {price}.",
        "{name} built {count} houses on {places} for {price}.",
        count,
        **about,
    ).to(
        seat,
        ngettext(
            "You built a house on {places} for {price}.",
            "You built {count} houses on {places} for {price}.",
            count,
        ),
    )


def tell_selling(sales: Sequence[facts.BuildingsSold]) -> Phrase:
    streets = sorted({street for sale in sales for street in sale.houses})
    sets = list(dict.fromkeys(SPACES[street].set for street in streets))
    return _(
        "{name} raised {refund} by selling buildings on {deeds}.",
        name=Who(sales[0].seat),
        refund=sum(sale.refund for sale in sales),
        deeds=deed_names(streets) if len(streets) == 1 else sets,
    ).to(sales[0].seat, _("You raised {refund} by selling buildings on {deeds}."))


def tell_mortgaging(loans: Sequence[facts.Mortgaged]) -> Phrase:
    return _(
        "{name} mortgaged {deeds} for {amount}.",
        name=Who(loans[0].seat),
        deeds=few_deeds([loan.space for loan in loans]),
        amount=sum(loan.amount for loan in loans),
    ).to(loans[0].seat, _("You mortgaged {deeds} for {amount}."))


def tell_lifting(loans: Sequence[facts.Unmortgaged]) -> Phrase:
    return _(
        "{name} paid {amount} to lift the mortgage on {deeds}.",
        name=Who(loans[0].seat),
        deeds=few_deeds([loan.space for loan in loans]),
        amount=sum(loan.amount for loan in loans),
    ).to(loans[0].seat, _("You paid {amount} to lift the mortgage on {deeds}."))


def few_deeds(spaces: Sequence[int]) -> Value:
    """Their names, or their number if a line would not hold the names."""
    if len(spaces) > 2:
        return ngettext("{count} deed", "{count} deeds", len(spaces))
    return deed_names(spaces)


def tell_trade(fact: Fact) -> Phrase | None:
    match fact:
        case facts.OfferMade(by=by, to=to, terms=None):
            return tell_made(by, to)
        case facts.OfferMade(by=by, to=to, terms=Terms() as terms):
            return _offer(by, to, terms)
        case facts.OfferClosed(by=by, to=to, outcome=outcome):
            return tell_closed(by, to, outcome)
        case facts.Traded(by=by, to=to, terms=terms) if NOTHING in (terms.give, terms.take):
            giver, taker, gift = (
                (to, by, terms.take) if terms.give == NOTHING else (by, to, terms.give)
            )
            return (
                _("{by} gave {to} {give}.", by=Who(giver), to=Who(taker), give=contents(gift))
                .to(giver, _("You gave {to} {give}."))
                .to(taker, _("{by} gave you {give}."))
            )
        case facts.Traded(by=by, to=to, terms=terms):
            return (
                _("It’s a deal: {by} gave {to} {give} for {take}.", **_deal(by, to, terms))
                .to(by, _("It’s a deal: you gave {to} {give} for {take}."))
                .to(to, _("It’s a deal: you gave {by} {take} for {give}."))
            )
    return None


def _offer(by: int, to: int, terms: Terms) -> Phrase:
    if terms.give == NOTHING:
        return (
            _("{by} asked {to} for {take}.", **_deal(by, to, terms))
            .to(by, _("You asked {to} for {take}."))
            .to(to, _("{by} asked you for {take}."))
        )
    if terms.take == NOTHING:
        return (
            _("{by} offered {to} {give} as a gift.", **_deal(by, to, terms))
            .to(by, _("You offered {to} {give} as a gift."))
            .to(to, _("{by} offered you {give} as a gift."))
        )
    return (
        _("{by} offered {to} {give} for {take}.", **_deal(by, to, terms))
        .to(by, _("You offered {to} {give} for {take}."))
        .to(to, _("{by} offered you {give} for {take}."))
    )


def _about(seat: int, space: int) -> dict[str, Value]:
    return {"name": Who(seat), "deed": SPACES[space].name}


def _deal(by: int, to: int, terms: Terms) -> dict[str, Value]:
    return {
        "by": Who(by),
        "to": Who(to),
        "give": contents(terms.give),
        "take": contents(terms.take),
    }
