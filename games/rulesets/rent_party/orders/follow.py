"""From a seat's orders and its own view to its next move."""

from games.rulesets.orders import Cause, Step, Stop
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.board import JAIL_FEE, SET_OF, SPACES
from games.rulesets.rent_party.building import why_not_build
from games.rulesets.rent_party.mortgages import why_not_unmortgage
from games.rulesets.rent_party.orders import acquiring
from games.rulesets.rent_party.orders.sheet import Orders
from games.rulesets.rent_party.safe import raising_plan
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deeds_of, owed, owns_set, passes_of


def follow(orders: Orders, premise: acquiring.Premise, view: View, seat: int) -> Step | Stop:
    match view.waiting[seat]:
        case "roll":
            return improve(orders, view, seat) or _roll(orders, view, seat)
        case "buy":
            return acquiring.buy(orders, premise, view, seat)
        case "bid" if view.auction:
            return acquiring.bid(orders, premise, view, seat, view.auction)
        case "tax" if orders.tax != "ask":
            return Step(moves.PayTax(orders.tax), Cause(f"tax_{orders.tax}"))
        case "debt":
            return _raise_cash(orders, view, seat)
        case "end_turn" if step := improve(orders, view, seat):
            return step
        case "end_turn" if orders.roll:
            return Step(moves.EndTurn(), Cause("roll"))
    return Stop(_("Your orders leave this to you."), as_asked=True)


def improve(orders: Orders, view: View, seat: int) -> Step | None:
    """Lift mortgages in full sets, then build, then lift the rest, down to the reserve."""
    if not (orders.build or orders.lift):
        return None
    spare = view.cash[seat] - view.reserved - orders.reserve
    on_offer = _on_offer(view)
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
        for space in reversed(deeds)
        if orders.build
        and SPACES[space].house <= spare
        and why_not_build(view, seat, space) is None
    ]
    if lifts and (not plots or owns_set(view, seat, lifts[0])):
        return Step(moves.Unmortgage(lifts[0]), Cause("lift", orders.reserve))
    if plots:
        return Step(moves.Build(plots[0]), Cause("build", orders.reserve))
    return None


def _on_offer(view: View) -> set[int]:
    """Building on these deeds, or lifting their mortgage, would spoil an open offer."""
    return {
        space
        for offer in view.offers
        if offer.terms
        for space in offer.terms.give.deeds + offer.terms.take.deeds
    }


def _roll(orders: Orders, view: View, seat: int) -> Step | Stop:
    if view.jail[seat] is None:
        if orders.roll:
            return Step(moves.Roll(), Cause("roll"))
        return Stop(_("Your orders leave the dice to you."), as_asked=True)
    if orders.jail == "ask":
        return Stop(_("Your orders leave Jail to you."), as_asked=True)
    if orders.jail == "roll":
        return Step(moves.Roll(), Cause("jail_roll"))
    if passes_of(view, seat):
        return Step(moves.UsePass(), Cause("jail_leave"))
    if view.cash[seat] >= JAIL_FEE:
        return Step(moves.PayJail(), Cause("jail_leave"))
    return Stop(_("Your orders stopped: you don’t have the {fee} to leave Jail.", fee=JAIL_FEE))


def _raise_cash(orders: Orders, view: View, seat: int) -> Step | Stop:
    """All or nothing: no deed is mortgaged for a debt that will need its owner anyway."""
    if orders.raise_cash == "ask":
        return Stop(_("Your orders leave debts to you."), as_asked=True)
    debt = owed(view, seat)
    plan = raising_plan(view, seat, debt)
    allowed = all(
        isinstance(step.move, moves.Mortgage)
        and (orders.raise_cash == "any" or not owns_set(view, seat, step.move.space))
        for step in plan
    )
    if not allowed or view.cash[seat] + sum(step.raises for step in plan) < debt:
        return Stop(_("Your orders stopped: the deeds that they may mortgage wouldn’t cover it."))
    return Step(plan[0].move, Cause("raise_cash"))
