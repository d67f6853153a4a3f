"""Giving and reading standing orders. They are their player's secret."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from accounts.models import Person
from accounts.throttle import Limit
from games.actions.access import TableAccess
from games.actions.locking import lock_table
from games.errors import Illegal, Invalid
from games.models import Seat, Table
from games.rulesets.orders import BY_HAND, AnyOrderBook, BaseOrders
from games.table import play
from games.table.orders_state import OrdersState, decode_orders_state

CHANGES = Limit("120/minute", "orders")


def book_at(table: Table) -> AnyOrderBook:
    if table.order_book is None:
        raise Illegal(_("This table plays without standing orders."))
    return table.order_book


def plan_named(book: AnyOrderBook, name: str) -> Any:
    if name not in book.plans:
        raise Invalid(_("The plans are: %(plans)s.") % {"plans": ", ".join(book.plans)})
    return book.plans[name].orders


def orders_of(book: AnyOrderBook, seat: Seat) -> Any:
    return seat.orders_state.orders if seat.orders_state else book.plans[BY_HAND].orders


def exceptions(book: AnyOrderBook, orders: BaseOrders) -> dict[str, Any]:
    """The orders that are about this game's own board, which no plan has a say in."""
    general = asdict(book.portable(orders))
    return {name: value for name, value in asdict(orders).items() if value != general[name]}


def give(table_id: UUID, person: Person, orders: BaseOrders, *, visiting: bool) -> TableAccess:
    """Replace the person's orders. If they are `visiting`, they get time to move by hand first."""
    CHANGES.hit(person.pk)
    with lock_table(table_id) as locked:
        table, seat = locked.table, locked.seat_of(person)
        book = book_at(table)
        book.validate(orders)
        if table.started_at:
            seat.orders_state = play.give_orders(
                locked.engine, seat.number, orders, visiting=visiting
            )
        else:
            seat.orders_state = OrdersState(orders)
    return TableAccess(table, locked.seats, seat)


def amend(table_id: UUID, person: Person, changes: Mapping[str, object]) -> None:
    CHANGES.hit(person.pk)
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        play.require_in_play(locked.engine, seat.number)
        amend_at(locked.table, seat, changes)
        play.note_choice(locked.engine, seat.number)


def amend_at(table: Table, seat: Seat, changes: Mapping[str, object]) -> None:
    """Change some of the orders that a seat of a locked table has, and not when they play."""
    if seat.orders_state:
        amended = replace(seat.orders_state.orders, **changes)
        book_at(table).validate(amended)
        seat.orders_state.orders = amended


def remembered(seat: Seat, table: Table) -> Any:
    """What the player chose in their last game of this kind. It is only ever offered."""
    others = Seat.objects.filter(
        person=seat.person_id, table__game=table.game, table__mode=table.mode
    )
    not_chosen = [key for key, preset in table.ruleset.presets.items() if preset.starting_plan]
    others = others.exclude(table__preset__in=not_chosen)
    earlier = others.exclude(pk=seat.pk).exclude(orders="").order_by("-pk")
    book, last = book_at(table), earlier.values_list("orders", flat=True).first()
    return book.portable(decode_orders_state(book, last).orders) if last else None
