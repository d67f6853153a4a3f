"""The plans of standing orders that a player can choose from."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from games.actions import orders
from games.actions.access import TableAccess
from games.models import Seat, Table
from games.rulesets.orders import BY_HAND, AnyOrderBook
from games.translating import spoken

SAME_AGAIN = "same_again"
NO_EXCEPTIONS = "no_exceptions"


@dataclass(frozen=True)
class PlanChoice:
    key: str
    title: str
    summary: str
    is_chosen: bool
    was_last: bool


@dataclass(frozen=True)
class Plans:
    choices: list[PlanChoice]
    last_own: list[str]
    """The sentences of the player's last game's orders, if those were no plan."""
    has_exceptions: bool
    is_own: bool
    """The player has changed a plan's details."""


def orders_for(choice: str, book: AnyOrderBook, table: Table, seat: Seat) -> Any:
    """What a tap on a plan gives. Exceptions stay until the player clears them."""
    given = orders.orders_of(book, seat)
    if choice == NO_EXCEPTIONS:
        return book.portable(given)
    last = orders.remembered(seat, table) if choice == SAME_AGAIN else None
    return replace(last or orders.plan_named(book, choice), **orders.exceptions(book, given))


def plans(access: TableAccess) -> Plans | None:
    table, seat, book = access.table, access.seat, access.table.order_book
    if not (book and seat):
        return None
    last = None if seat.orders_state else orders.remembered(seat, table)
    given = orders.orders_of(book, seat)
    chosen = book.plan_of(book.portable(given)) if seat.orders_state else None
    last_plan = book.plan_of(last) if last else BY_HAND
    choices = [
        PlanChoice(
            key,
            spoken(plan.title),
            spoken(plan.summary),
            is_chosen=key == chosen,
            was_last=bool(last) and key == last_plan,
        )
        for key, plan in book.plans.items()
    ]
    own = [] if last_plan else book.sentences(last, table.house_rules)
    return Plans(
        choices,
        [spoken(sentence) for sentence in own],
        has_exceptions=bool(orders.exceptions(book, given)),
        is_own=bool(seat.orders_state) and chosen is None,
    )


def first_offer(access: TableAccess) -> Plans | None:
    """Until the player has chosen, even to play by hand. A live room keeps them in its menu."""
    undecided = access.seat and not access.seat.orders_state
    return (
        plans(access)
        if undecided and access.table.is_running and not access.table.is_live
        else None
    )
