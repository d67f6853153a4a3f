"""A seat's standing orders and how far they have run. Secret, and so kept outside the log."""

from datetime import datetime
from functools import cache
from typing import Any, Generic

import msgspec
from msgspec import Struct

from games.rulesets.orders import AnyOrderBook, OrdersT


class OrdersState(Struct, Generic[OrdersT], omit_defaults=True):
    orders: OrdersT
    premise: Any = None

    # Since the last visit
    visit_ends: datetime | None = None
    turns: int = 0
    """The seat's own turns that have come up since that visit ended."""
    last_turn: int | None = None
    """The latest turn to have been counted, or let off."""
    playing: int | None = None
    """The turn that the player has left to the orders."""
    seen_offers: tuple[int, ...] = ()
    held_until: datetime | None = None
    """Set by the first unseen offer, so that no other holds the orders back again."""

    # Between markets
    waits_until: datetime | None = None
    """The end of the player's time to step in. None until the market that they answered closes."""

    # The decision in hand
    ask: int | None = None
    ready_at: datetime | None = None
    due: datetime | None = None
    """When the orders will play it. None if they will not."""

    @property
    def ran_out(self) -> bool:
        return self.turns > self.orders.turns_ahead

    @property
    def turns_left(self) -> int:
        return max(0, self.orders.turns_ahead - self.turns)


@cache
def _decoder(book: AnyOrderBook) -> msgspec.json.Decoder[OrdersState[Any]]:
    return msgspec.json.Decoder(OrdersState[book.orders_type])  # type: ignore[name-defined]


def decode_orders_state(book: AnyOrderBook, text: str) -> OrdersState[Any]:
    return _decoder(book).decode(text)
