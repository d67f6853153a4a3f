"""Until the next market: where standing orders build first, the cash that they keep, and swaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts import formats
from games.amounts import read_amount
from games.pages.context import NOTHING, RenderContext
from games.pages.rent_party.market.lots import LOT_AT
from games.pages.rent_party.openings import Opening, swap_openings
from games.rulesets.rent_party import lots
from games.rulesets.rent_party.board import COLOR_SETS, HOTEL
from games.rulesets.rent_party.orders.sheet import Orders
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.view import View

RESERVES = (0, 150, 300, 600)
NO_PREFERENCE = "any"
UNCHANGED = ""
"""What the option that already holds sends. So an emailed link needs to show no orders."""


class Option(NamedTuple):
    value: str
    label: str
    color: str = ""
    note: str = ""


@dataclass(frozen=True)
class Choices:
    title: str
    summary: str
    tab: int
    sets: list[Option]
    reserves: list[Option]
    swaps: list[Opening]


def choices(context: RenderContext, me: int) -> Choices | None:
    game: View = context.view.game
    orders: Orders | None = context.view.orders.given if context.view.orders else None
    is_open = orders.build if orders else context.own.is_by_link and context.table.allows_orders
    swaps = list(swap_openings(game, me))
    if not (is_open or swaps):
        return None
    title = _("Until the next market") if lots.next_market_round(game) else _("Until the end")
    sets, tab = list(_buildable(game, me)), tab_of(game, me)
    # An order can name a set that the seat went on to lose, and it does nothing then.
    first = next((one for one in sets if orders and one.value == orders.build_first), None)
    anywhere = Option(NO_PREFERENCE, _("Wherever earns most"))
    chosen = (first or anywhere).value if orders else None
    return Choices(
        title,
        _summary(first, orders.reserve, tab) if orders and is_open else title,
        tab,
        _holding([anywhere, *sets], chosen) if is_open and sets else [],
        _reserves(orders) if is_open else [],
        swaps,
    )


def _summary(first: Option | None, reserve: int, tab: int) -> str:
    if tab:
        return _("Paying off your tab before any building")
    facts = {"set": first and first.label, "reserve": formats.number(reserve)}
    if first is None:
        return _("Building where it pays, and keeping %(reserve)s") % facts
    if first.note:
        return _("Building on %(set)s first if you win it, and keeping %(reserve)s") % facts
    return _("Building on %(set)s first, and keeping %(reserve)s") % facts


def _buildable(game: View, me: int) -> Iterator[Option]:
    """The seat's sets that have room, and those that this market could still bring it."""
    sealed = game.market.own_prices if game.market else None
    hoped_for = game.on_sale if sealed is None else sealed
    for name, streets in COLOR_SETS.items():
        lot = LOT_AT[streets[0]]
        if lot.at in hoped_for and lots.highest_price(game, me, lot.at):
            yield Option(name, lot.name, lot.color, _("if you win it"))
        elif lots.sole_owner(game, lot.at) == me and any(game.houses[at] < HOTEL for at in streets):
            yield Option(name, lot.name, lot.color)


def _reserves(orders: Orders | None) -> list[Option]:
    amounts = sorted({*RESERVES, orders.reserve}) if orders else RESERVES
    options = [Option(str(amount), formats.number(amount)) for amount in amounts]
    return _holding(options, str(orders.reserve) if orders else None)


def _holding(options: list[Option], value: str | None) -> list[Option]:
    if value is None:
        return [Option(UNCHANGED, _("As before")), *options]
    return [one._replace(value=UNCHANGED) if one.value == value else one for one in options]


def flag(context: RenderContext, me: int) -> Markup:
    """Leads to the sheet, from a dock that asks nothing."""
    offered = choices(context, me)
    if offered is None:
        return NOTHING
    return context.cached_part("rent_party/market/meanwhile_flag", summary=offered.summary)


def sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or game.out[me] or game.winners or not game.rules.market_days:
        return NOTHING
    offered = choices(context, me)
    if offered is None:
        return NOTHING
    return context.render("rent_party/market/meanwhile_sheet", meanwhile=offered)


def read_changes(form: QueryDict) -> dict[str, object]:
    changes: dict[str, object] = {}
    if first := form.get("order-build-first"):
        changes["build_first"] = None if first == NO_PREFERENCE else first
    if reserve := form.get("order-reserve"):
        changes["reserve"] = changes["keep"] = read_amount(reserve)
    return changes
