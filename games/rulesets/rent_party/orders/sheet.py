"""What a player can order, and the three plans."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from games.rulesets.base import RuleViolation
from games.rulesets.orders import BY_HAND, BaseOrders, Plan
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import COLOR_SETS, DEEDS, STATIONS, UTILITIES

Buying: TypeAlias = Literal["ask", "always", "never"]

MOST_BUCKS = 100_000
MOST_PERCENT = 300
GROUPS = {**COLOR_SETS, "Stations": STATIONS, "Utilities": UTILITIES}
GROUP_OF = {space: name for name, spaces in GROUPS.items() for space in spaces}


class Orders(BaseOrders, frozen=True, kw_only=True):
    """Standing orders in Rent Party. What is left out is asked."""

    roll: bool = False
    jail: Literal["ask", "roll", "leave"] = "ask"

    buy: Buying = "ask"
    buy_sets: dict[str, Buying] = {}
    buy_deeds: dict[int, Buying] = {}
    keep: int = 200
    """No purchase or bid takes cash below this."""
    when_short: Literal["ask", "decline"] = "ask"
    ask_completes: bool = False
    ask_blocks: bool = False

    bid_percent: int | None = None
    """Of the price. None asks, and 0 passes."""
    bid_deeds: dict[int, int] = {}

    build: bool = False
    build_first: str | None = None
    """A color set. It need not be the player's yet, since a market may bring it."""
    lift: bool = False
    reserve: int = 300
    """No building or lifting takes cash below this."""

    tax: Literal["ask", "flat", "percent"] = "ask"
    raise_cash: Literal["ask", "spare", "any"] = "ask"
    """Which deeds may be mortgaged for a debt. The spare ones are outside full sets."""


PLANS = {
    BY_HAND: Plan(_("By hand"), _("I make every move myself."), Orders()),
    "keep_it_moving": Plan(
        _("Keep it moving"),
        _("Roll for me. Ask me to buy or bid."),
        Orders(roll=True, jail="roll"),
    ),
    "full_orders": Plan(
        _("Full orders"),
        _("Roll, buy, bid and build for me, but keep some cash."),
        Orders(
            roll=True,
            jail="roll",
            buy="always",
            when_short="decline",
            bid_percent=80,
            build=True,
            lift=True,
            tax="flat",
            raise_cash="spare",
        ),
    ),
}
PLANS_WITH_TABS = {
    **PLANS,
    # A debt that costs only a tenth is not worth keeping much cash for.
    "full_orders": replace(
        PLANS["full_orders"], orders=replace(PLANS["full_orders"].orders, reserve=150)
    ),
}


def is_idle(orders: Orders) -> bool:
    choices = {orders.jail, orders.buy, orders.tax, orders.raise_cash}
    choices.update(orders.buy_sets.values(), orders.buy_deeds.values())
    bids = orders.bid_percent is not None or orders.bid_deeds
    return choices == {"ask"} and not (orders.roll or orders.build or orders.lift or bids)


def check(orders: Orders) -> None:
    if reason := _why_invalid(orders):
        raise RuleViolation(reason, "invalid")


def _why_invalid(orders: Orders) -> Phrase | None:
    if not (0 <= orders.keep <= MOST_BUCKS and 0 <= orders.reserve <= MOST_BUCKS):
        return _("The cash to keep must be from 0 to {most} bucks.", most=MOST_BUCKS)
    if not 0 <= (orders.bid_percent or 0) <= MOST_PERCENT:
        return _("A bid must be from 0% to {most}% of the price.", most=MOST_PERCENT)
    if not orders.buy_sets.keys() <= GROUPS.keys():
        return _("There is no such set. The sets are {names}.", names=list(GROUPS))
    if orders.build_first is not None and orders.build_first not in COLOR_SETS:
        return _(
            "Only a color set can be built on first. They are {names}.", names=list(COLOR_SETS)
        )
    if not {*orders.buy_deeds, *orders.bid_deeds}.issubset(DEEDS):
        return _("Only streets, stations and utilities can be bought. Name one by its space.")
    if not all(0 <= amount <= MOST_BUCKS for amount in orders.bid_deeds.values()):
        return _("A bid for a deed must be from 0 to {most} bucks.", most=MOST_BUCKS)
    return None
