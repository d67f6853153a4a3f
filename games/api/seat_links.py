"""The calls that make and withdraw a link to a seat. `POST /api/join` takes its code."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from games.actions import seat_links
from games.actions.access import TableAccess, get_access
from games.api import shapes
from games.api.calls import show_table
from games.api.routing import Call, route
from games.errors import Illegal
from games.table.facts import Parting


class WhichSeat(shapes.Body):
    seat: int | None = None
    """Your own, unless it is one that the table has voted to offer."""


class SeatLink(Struct):
    seat: int
    code: str
    url: str
    until: datetime | None
    """Null for a seat that the table offers."""


@route("POST", "tables/{id}/seat-link", takes=WhichSeat, gives=SeatLink, gives_a_secret=True)
def make_seat_link(call: Call, id: UUID) -> SeatLink:
    """A one-use code that gives your seat to whoever joins with it."""
    access = get_access(id, call.person.pk)
    number = call.body(WhichSeat).seat
    if number is None or access.seat is None or number == access.seat.number:
        link = seat_links.make(id, call.person)
    else:
        link = _offered(access, number)
    until = link.seat.link_until if link.why is Parting.GIVEN else None
    return SeatLink(link.seat.number, link.code, link.url, until)


@route("DELETE", "tables/{id}/seat-link", gives=shapes.View)
def withdraw_seat_link(call: Call, id: UUID) -> shapes.View:
    """End the link to your seat, if there is one."""
    seat_links.withdraw(id, call.person)
    return show_table(call, id)


def _offered(access: TableAccess, number: int) -> seat_links.SeatLink:
    for link in seat_links.to_hand_out(access):
        if link.seat.number == number:
            return link
    raise Illegal(_("That seat is not open to a newcomer."))
