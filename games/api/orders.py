"""The calls for standing orders."""

from typing import TYPE_CHECKING, Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.errors import UserError
from games.actions import orders
from games.actions.access import TableAccess, get_access
from games.api.routing import Call, route
from games.api.shapes import Word
from games.errors import Invalid
from games.rulesets.orders import BY_HAND, BaseOrders
from games.rulesets.registry import RULESETS
from games.table import codec
from games.table.orders import why_stopped
from games.translating import spoken

if TYPE_CHECKING:
    AnyOrders = BaseOrders
else:
    AnyOrders = codec.any_of(
        game.order_book.orders_type for game in RULESETS.values() if game.order_book
    )


class NewOrders(Struct):
    """A plan, orders, or a plan with some of its orders changed."""

    plan: Word | None = None
    orders: AnyOrders | None = None


class StandingOrders(Struct):
    plan: str | None
    orders: AnyOrders
    sentences: list[str]
    turns_left: int | None
    """Null where they play until the next market."""
    stopped: str | None


@route("GET", "tables/{id}/orders", gives=StandingOrders)
def show_orders(call: Call, id: UUID) -> StandingOrders:
    """Your standing orders, and why they have stopped if they have."""
    return _shown(get_access(id, call.person.pk))


@route("PUT", "tables/{id}/orders", takes=NewOrders, gives=StandingOrders)
def give_orders(call: Call, id: UUID) -> StandingOrders:
    """Replace your standing orders. Plans: by_hand, keep_it_moving and full_orders."""
    book = orders.book_at(get_access(id, call.person.pk).table)
    body = call.body(dict[str, Any])
    # What GET gives can be sent back as it is.
    if unknown := body.keys() - set(StandingOrders.__struct_fields__):
        message = _("This call takes “plan” and “orders”, not %(names)s.")
        raise Invalid(message % {"names": ascii(sorted(unknown))[:200]})
    try:
        name = msgspec.convert(body.get("plan"), Word | None) or BY_HAND
        changes = msgspec.convert(body.get("orders"), dict[str, Any] | None) or {}
        whole = msgspec.to_builtins(orders.plan_named(book, name), str_keys=True) | changes
        wanted = msgspec.convert(whole, book.orders_type, str_keys=True)
    except msgspec.ValidationError as error:
        message = _("Those are not orders of this game: %(problem)s")
        raise Invalid(message % {"problem": str(error)[:200]}) from error
    return _shown(orders.give(id, call.person, wanted, visiting=False))


def _shown(access: TableAccess) -> StandingOrders:
    table, seat = access.table, access.seat
    if seat is None:
        raise UserError(_("You are watching this table, so you have no orders at it."))
    book = orders.book_at(table)
    given = orders.orders_of(book, seat)
    if table.started_at:
        engine = table.load_engine(access.seats)
        game, why = engine.game, why_stopped(engine, seat.number)
    else:
        game, why = table.blank_state(len(access.seats))[1], None
    turns_left: int | None = 0
    if seat.orders_state and not book.is_idle(given):
        to_market = book.play_to_market(table.ruleset.view(game, seat.number))
        turns_left = None if to_market else seat.orders_state.turns_left
    return StandingOrders(
        plan=book.plan_of(given),
        orders=given,
        sentences=[spoken(sentence) for sentence in book.sentences(given, table.house_rules)],
        turns_left=turns_left,
        stopped=spoken(why, access.name_of) if why else None,
    )
