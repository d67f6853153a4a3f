"""How much cash to keep, and the least painful way to raise more."""

from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.building import sale
from games.rulesets.rent_party.cpu.holdings import expected_rent, is_spare
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.odds import AVERAGE_ROLL, NEXT_STOP, VISITS
from games.rulesets.rent_party.moves import Mortgage, Sell
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.worth import deeds_of, owns_set, rent

ACCEPTED_RISK = 0.12
"""Of a bill on the next roll that it could meet only by selling buildings."""
SHARE_OF_WORST_RENT = 0.35


def safety_cash(mind: Mind) -> int:
    """What it wants in hand for the rents ahead."""
    if mind.view.rules.tabs:
        threat = 0.0  # The worst that a bill can do is to cost a tenth more.
    else:
        threat = _next_roll_threat(mind) if mind.skill.sharp else _general_threat(mind)
    wanted = (mind.skill.cushion + threat) * (1 - mind.daring / 2) - 40 * mind.daring
    return max(0, round(wanted))


def reserve(mind: Mind) -> int:
    """The cash that it will not spend, with any that it has put into an open offer."""
    offered = sum(
        offer.terms.give.cash for offer in mind.view.offers if offer.by == mind.seat and offer.terms
    )
    return safety_cash(mind) + offered


def spendable(mind: Mind) -> int:
    """What it could spend and still have its reserve, counting what it would borrow."""
    view = mind.view
    carried = sum(view.mortgaged[space] for space in deeds_of(view, mind.seat))
    pledges = _spare_deeds(mind)[: max(0, mind.skill.mortgages - carried)]
    loans = sum(SPACES[move.space].mortgage for move in pledges)
    return mind.cash - tab_of(view, mind.seat) + loans - reserve(mind)


def borrow(mind: Mind) -> Mortgage | None:
    return next(iter(_spare_deeds(mind)), None)


def raise_cash(mind: Mind) -> Mortgage | Sell:
    ways = [move for move in mind.legal if isinstance(move, Mortgage | Sell)]
    return borrow(mind) or min(ways, key=lambda move: _rent_lost(mind, move))


def _spare_deeds(mind: Mind) -> list[Mortgage]:
    """Mortgages outside its whole sets: first those that give up the least rent for each buck."""
    spare = [
        move
        for move in mind.legal
        if isinstance(move, Mortgage)
        and not owns_set(mind.view, mind.seat, move.space)
        and is_spare(mind.view, move.space)
    ]
    return sorted(spare, key=lambda move: _rent_lost(mind, move))


def _rent_lost(mind: Mind, move: Mortgage | Sell) -> float:
    view = mind.view
    if isinstance(move, Mortgage):
        return expected_rent(view, move.space) / SPACES[move.space].mortgage
    sold = sale(view, move.space)
    lost = sum(
        expected_rent(view, at) - VISITS[at] * SPACES[at].rents[left]
        for at, left in sold.houses.items()
    )
    return lost / sold.refund


def _bill(mind: Mind, space: int) -> int:
    if mind.view.owners[space] == mind.seat:
        return 0
    return SPACES[space].amount or rent(mind.view, space, AVERAGE_ROLL)


def _general_threat(mind: Mind) -> float:
    rents = (_bill(mind, deed.at) for deed in SPACES if deed.price)
    return SHARE_OF_WORST_RENT * max(rents)


def _next_roll_threat(mind: Mind) -> float:
    stops = NEXT_STOP[mind.view.at[mind.seat]]
    risk = 0.0
    for bill, chance in sorted(((_bill(mind, at), p) for at, p in stops.items()), reverse=True):
        risk += chance
        if risk > ACCEPTED_RISK:
            return bill
    return 0
