"""Rent Party's standing orders. They never trade, sell a building or go bankrupt."""

from msgspec.structs import replace

from games.rulesets.orders import OrderBook
from games.rulesets.rent_party.orders.follow import follow
from games.rulesets.rent_party.orders.sheet import PLANS, Orders, check, is_idle
from games.rulesets.rent_party.orders.words import explain, read_back
from games.rulesets.rent_party.view import View


class RentPartyOrders(OrderBook[Orders, View]):
    orders_type = Orders
    plans = PLANS

    check = staticmethod(check)
    is_idle = staticmethod(is_idle)
    follow = staticmethod(follow)
    explain = staticmethod(explain)
    read_back = staticmethod(read_back)

    def premise(self, view: View) -> list[int | None]:
        return view.owners

    def portable(self, orders: Orders) -> Orders:
        return replace(orders, buy_sets={}, buy_deeds={}, bid_deeds={})
