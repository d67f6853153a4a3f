"""From a seat's orders and its own view to its next move."""

from games.rulesets.orders import Cause, Step, Stop
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.board import JAIL_FEE
from games.rulesets.rent_party.orders import acquiring
from games.rulesets.rent_party.orders.improving import improve
from games.rulesets.rent_party.orders.sheet import Orders
from games.rulesets.rent_party.safe import raising_plan
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import owed, owns_set, passes_of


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


def direct_stand_in(
    orders: Orders, premise: acquiring.Premise, view: View, seat: int
) -> Step | Stop:
    """A stand-in builds as its turn ends, unless the orders see to building."""
    if view.waiting[seat] != "end_turn":
        return follow(orders, premise, view, seat)
    if step := improve(orders, view, seat):
        return step
    if orders.build:
        return Step(moves.EndTurn(), Cause("roll"))
    return Stop(_("Your orders leave this to you."), as_asked=True)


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
    if view.rules.market_days:
        return Step(moves.Roll(), Cause("jail_roll"))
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
