"""What each side of a trade stands to lose, for a table that refuses lopsided ones."""

from games.rulesets.base import Move, TradeSide
from games.rulesets.rent_party.board import JAIL_FEE, SET_OF, SPACES, STATIONS, UTILITIES
from games.rulesets.rent_party.moves import Accept, Bundle, Offer
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deed_worth, net_worth, owed

LEAST_FOR_A_SET = 500
"""The cheapest sets are worth many times their printed price."""


def weigh_trade(view: View, seat: int, move: Move) -> list[TradeSide]:
    if isinstance(move, Offer):
        return _sides(view, seat, move.to, move.give, move.take)
    if isinstance(move, Accept):
        for offer in view.offers:
            if (offer.by, offer.to) == (move.by, seat) and offer.terms:
                return _sides(view, move.by, seat, offer.terms.give, offer.terms.take)
    return []


def _sides(view: View, by: int, to: int, give: Bundle, take: Bundle) -> list[TradeSide]:
    return [
        TradeSide(
            seat,
            worth=net_worth(view, seat) - owed(view, seat),
            loss=_value(view, gives) - _value(view, gets),
            premiums={str(space): _premium(view, seat, space, gives, gets) for space in gets.deeds},
        )
        for seat, gives, gets in ((by, give, take), (to, take, give))
    ]


def _value(view: View, bundle: Bundle) -> int:
    deeds = sum(deed_worth(view, space) for space in bundle.deeds)
    return bundle.cash + deeds + JAIL_FEE * len(bundle.passes)


def _premium(view: View, seat: int, space: int, gives: Bundle, gets: Bundle) -> int:
    """The printed price of all that the seat would hold of a group, shared by its new deeds."""
    group = SET_OF[space] or (STATIONS if space in STATIONS else UTILITIES)
    new = [at for at in group if at in gets.deeds]
    held = new + [at for at in group if view.owners[at] == seat and at not in gives.deeds]
    printed = sum(SPACES[at].price for at in held)
    is_full_set = len(held) == len(SET_OF[space])
    return (max(2 * printed, LEAST_FOR_A_SET) if is_full_set else printed) // len(new)
