"""Rent Party's standing orders.

They never trade, sell a building, go bankrupt or answer a market.
"""

from msgspec.structs import replace

from games.rulesets.orders import OrderBook
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.building import could_build
from games.rulesets.rent_party.lots import next_lots
from games.rulesets.rent_party.orders.follow import direct_stand_in, follow
from games.rulesets.rent_party.orders.sheet import PLANS, PLANS_WITH_TABS, Orders, check, is_idle
from games.rulesets.rent_party.orders.words import explain, read_back
from games.rulesets.rent_party.rules import PARTY_ROUNDS, Rules
from games.rulesets.rent_party.view import View


class RentPartyOrders(OrderBook[Orders, View]):
    orders_type = Orders
    plans = PLANS

    check = staticmethod(check)
    is_idle = staticmethod(is_idle)
    follow = staticmethod(follow)
    direct_stand_in = staticmethod(direct_stand_in)
    explain = staticmethod(explain)
    read_back = staticmethod(read_back)

    def under(self, rules: Rules) -> "RentPartyOrders":
        return _WITH_TABS if rules.tabs else self

    def premise(self, view: View) -> list[int | None]:
        return view.owners

    def portable(self, orders: Orders) -> Orders:
        return replace(orders, buy_sets={}, buy_deeds={}, bid_deeds={}, build_first=None)

    def play_to_market(self, view: View) -> bool:
        """With no lot left to call anyone back, only a game that is near its end plays itself."""
        if not view.rules.market_days:
            return False
        limit = view.rules.round_limit
        ends_soon = limit is not None and limit - view.round < PARTY_ROUNDS
        return ends_soon or bool(view.on_sale or next_lots(view))

    def leave_a_choice(self, view: View, seat: int) -> bool:
        return could_build(view, seat)

    def how_long(self, orders: Orders, rules: Rules) -> Phrase:
        if rules.market_days:
            return _("Do this until the next market, which I answer myself.")
        return super().how_long(orders, rules)


class _OrdersWithTabs(RentPartyOrders):
    plans = PLANS_WITH_TABS


_WITH_TABS = _OrdersWithTabs()
