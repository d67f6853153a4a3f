"""What each side of a trade stands to lose, for a table that refuses lopsided ones."""

from collections import Counter
from operator import attrgetter

from games.rulesets.base import Fact, Move, TradeSide
from games.rulesets.rent_party.board import JAIL_FEE, SET_OF, SPACES, STATIONS, UTILITIES
from games.rulesets.rent_party.facts import LotSold
from games.rulesets.rent_party.lots import PRINTED_TOTAL, quote
from games.rulesets.rent_party.moves import Accept, Bid, Bundle, Offer
from games.rulesets.rent_party.sales import LotSale
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deed_worth, net_worth, owed

LEAST_FOR_A_SET = 500
"""The cheapest sets are worth many times their printed price."""


def weigh_trade(view: View, seat: int, move: Move) -> list[TradeSide]:
    if isinstance(move, Offer):
        return _sides(view, seat, move.to, move.give, move.take)
    if isinstance(move, Bid) and view.on_sale:
        return [
            max((_price(view, seat, *bid) for bid in move.bids.items()), key=attrgetter("loss"))
        ]
    if isinstance(move, Accept):
        for offer in view.offers:
            if (offer.by, offer.to) == (move.by, seat) and offer.terms:
                return _sides(view, move.by, seat, offer.terms.give, offer.terms.take)
    return []


def sale_losses(fact: Fact) -> dict[int, int]:
    return _overpaid(fact.sale) if isinstance(fact, LotSold) else {}


def _price(view: View, seat: int, lot: int, price: int) -> TradeSide:
    """A lot's holders share its price, so a wild one is a gift too. Even the poorest can bid."""
    loss = _overpaid(quote(view, seat, lot, price)).get(seat, 0)
    premium = max(2 * PRINTED_TOTAL[lot], LEAST_FOR_A_SET)
    return TradeSide(seat, max(net_worth(view, seat), LEAST_FOR_A_SET), loss, {"lot": premium})


def _overpaid(sale: LotSale) -> dict[int, int]:
    """By seat: the winner loses, and each holder gains, what is paid above the printed price."""
    losses: Counter[int] = Counter()
    for share in sale.shares:
        if share.holder is not None:
            extra = share.amount - SPACES[share.space].price
            losses.update({sale.seat: extra, share.holder: -extra})
    return dict(losses)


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
