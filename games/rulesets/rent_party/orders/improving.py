"""Orders to build and to lift mortgages."""

from games.rulesets.orders import Cause, Step
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.board import COLOR_SETS, SET_OF, SPACES
from games.rulesets.rent_party.building import why_no_room, why_not_build
from games.rulesets.rent_party.cpu.holdings import SWEET_SPOT
from games.rulesets.rent_party.cpu.odds import VISITS
from games.rulesets.rent_party.mortgages import why_not_unmortgage
from games.rulesets.rent_party.orders.sheet import Orders
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deeds_of, owns_set, rent


def improve(orders: Orders, view: View, seat: int) -> Step | None:
    """Lift mortgages in full sets, then build, then lift the rest, down to the reserve."""
    if not (orders.build or orders.lift):
        return None
    spare = view.cash[seat] - view.reserved - orders.reserve
    on_offer = _on_offer(view, seat)
    deeds = [at for at in deeds_of(view, seat) if on_offer.isdisjoint(SET_OF[at] or [at])]
    lifts = [
        space
        for space in sorted(deeds, key=lambda space: not owns_set(view, seat, space))
        if orders.lift
        and SPACES[space].lift_cost <= spare
        and why_not_unmortgage(view, seat, space) is None
    ]
    plots = [
        space
        for space in (_plots(orders, view, seat, deeds) if orders.build else ())
        if SPACES[space].house <= spare and why_not_build(view, seat, space) is None
    ]
    if lifts and (not plots or owns_set(view, seat, lifts[0])):
        return Step(moves.Unmortgage(lifts[0]), Cause("lift", orders.reserve))
    if plots:
        return Step(moves.Build(plots[0]), Cause("build", orders.reserve))
    return None


def _plots(orders: Orders, view: View, seat: int, deeds: list[int]) -> list[int]:
    """Where to build, best first. The chosen set gets every buck for as long as it has room."""
    plots = [space for space in reversed(deeds) if why_no_room(view, seat, space) is None]
    chosen = COLOR_SETS[orders.build_first] if orders.build_first else ()
    plots = [space for space in plots if space in chosen] or plots
    if view.rules.market_days:  # Markets leave a player with several sets, and little cash.
        plots.sort(key=lambda space: _yield(view, space), reverse=True)
    return plots


def _yield(view: View, space: int) -> float:
    """The rent a turn that a buck adds here. A first house is judged by the third, its purpose."""
    deed, built = SPACES[space], view.houses[space]
    aim = max(built + 1, SWEET_SPOT)
    return VISITS[space] * (deed.rents[aim] - rent(view, space)) / ((aim - built) * deed.house)


def _on_offer(view: View, seat: int) -> set[int]:
    """Building on these deeds, or lifting their mortgage, would spoil an open offer.

    Between markets nobody is there to answer one, so a rival's offer must not stop the building.
    """
    return {
        space
        for offer in view.offers
        if offer.terms and (offer.by == seat or not view.rules.market_days)
        for space in offer.terms.give.deeds + offer.terms.take.deeds
    }
