"""Giving and reading standing orders. They are their player's secret."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.throttle import Limit
from games.actions.access import Place
from games.actions.sitting import locked
from games.models import Seat, Table
from games.rulesets.orders import BY_HAND, AnyOrderBook, BaseOrders
from games.table import play
from games.table.mandate import Mandate
from games.words import Illegal, Invalid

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
    return seat.mandate.orders if seat.mandate else book.plans[BY_HAND].orders


def give(table_id: UUID, person: Person, orders: BaseOrders, *, visiting: bool) -> Place:
    """Replace the person's orders. If they are `visiting`, they get time to move by hand first."""
    CHANGES.hit(person.pk)
    with locked(table_id) as sitting:
        table, seat = sitting.table, sitting.seat_of(person)
        book = book_at(table)
        book.validate(orders)
        if table.started_at:
            seat.mandate = play.give_orders(sitting.desk, seat.number, orders, visiting=visiting)
        else:
            seat.mandate = Mandate(orders)
    return Place(table, sitting.seats, seat)


def remembered(seat: Seat, table: Table) -> Any:
    """What the player chose in their last game of this kind. It is only ever offered."""
    others = Seat.objects.filter(
        person=seat.person_id, table__game=table.game, table__mode=table.mode
    )
    last = others.exclude(pk=seat.pk).exclude(orders="").order_by("-pk").first()
    return book_at(table).portable(last.mandate.orders) if last and last.mandate else None
