"""One-use links that give a seat in a running game to whoever takes it.

A code is a signature over the seat and what opened it, so a copy of the database yields none.
"""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions import lobby, seat_holders
from games.actions.access import TableAccess
from games.actions.locking import lock_table
from games.errors import Illegal, NotFound
from games.models import Seat, Table
from games.models.seat import former_seat_of, seat_of
from games.models.sql import seats_at
from games.table import codec, hand_overs, seat_offers
from games.table.engine import TableEngine
from games.table.facts import Parting

LASTS = timedelta(days=7)
MOST_HAND_OVERS = 5
"""For one seat. Each wipes its strikes and restarts its clock."""
_CODE = re.compile(r"\b([0-9]{1,18})-[0-9a-f]{32}\b")


class SeatLink(NamedTuple):
    seat: Seat
    why: Parting
    code: str

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + reverse("take_seat", args=[self.code])


def make(table_id: UUID, person: Person) -> SeatLink:
    """Asking again gives the same link, with its full time."""
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        hand_overs.require_possible(locked.engine, seat.number)
        _require_few_hand_overs(seat)
        seat.link_key = seat.link_key if seat.has_link else secrets.token_hex(16)
        seat.link_until = locked.now + LASTS
        seat.save(update_fields=["link_key", "link_until"])
        locked.table.changed_at = locked.now
    return _signed(seat, Parting.GIVEN, seat.link_key)


def withdraw(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        locked.seat_of(person)
        person.seats.filter(table=table_id).update(link_key="", link_until=None)
        locked.table.changed_at = locked.now


def withdraw_all(person: Person) -> None:
    person.seats.exclude(link_key="").update(link_key="", link_until=None)


def own(engine: TableEngine, seat: Seat) -> SeatLink | None:
    """The link that the seat's player has made, while it works."""
    is_open = seat.has_link and not engine.over and seat.number in engine.still_in
    return _signed(seat, Parting.GIVEN, seat.link_key) if is_open else None


def to_hand_out(access: TableAccess) -> list[SeatLink]:
    """The links that the table has voted for, to those who have a vote."""
    engine = access.table.load_engine() if access.table.is_running else None
    return _offered(engine, access.seats) if engine and access.viewer in engine.voters else []


def _offered(engine: TableEngine, seats: Sequence[Seat]) -> list[SeatLink]:
    return [
        _signed(seats[number], Parting.OFFERED, engine.state.offered[number].isoformat())
        for number in seat_offers.offered(engine)
    ]


def code_in(typed: str) -> str | None:
    """In what someone has pasted, be it a whole link. No room's code looks like one."""
    found = _CODE.search(typed[:300].lower())
    return found[0] if found else None


def table_of(code: str) -> Table:
    """Whether or not the link still works."""
    found = _CODE.fullmatch(code)
    seats = Seat.objects.filter(pk=found[1] if found else 0, table__started_at__isnull=False)
    if seat := seats.select_related("table").first():
        return seat.table
    raise _dead()


def look_up(code: str) -> tuple[SeatLink, list[Seat]]:
    """It changes nothing, so a mail scanner or a chat's preview does not use the link up."""
    table = table_of(code)
    seats = seats_at(table)
    return _working(code, table.load_engine(), seats), seats


def has_taken(code: str, person_id: int | None) -> bool:
    """Whether the link's seat is theirs, as it is on a second tap."""
    found = _CODE.fullmatch(code)
    return bool(found and person_id and Seat.objects.filter(pk=found[1], person=person_id).exists())


def table_if_sat_at(code: str, person_id: int | None) -> Table | None:
    """The link's table, working or not, for someone who has or has had a seat there."""
    with suppress(NotFound):
        if person_id and _has_sat(table := table_of(code), seats_at(table), person_id):
            return table
    return None


def take(code: str, person: Person) -> Table:
    """Someone who has the link's seat already keeps it, and leaves the link as it was."""
    with lock_table(table_of(code).pk) as locked:
        if not has_taken(code, person.pk):
            link = _working(code, locked.engine, locked.seats)
            require_newcomer(link, locked.seats, person.pk)
            seat_holders.hand_over(locked, link.seat, person, link.why)
    return locked.table


def require_newcomer(link: SeatLink, seats: Sequence[Seat], person_id: int | None) -> None:
    table = link.seat.table
    if _has_sat(table, seats, person_id):
        raise Illegal(_("You have already sat at this table, so you cannot take a seat at it."))
    lobby.require_welcome(table, seats, person_id)
    _require_few_hand_overs(link.seat)


def _has_sat(table: Table, seats: Sequence[Seat], person_id: int | None) -> bool:
    return bool(seat_of(table, seats, person_id) or former_seat_of(seats, person_id))


def _working(code: str, engine: TableEngine, seats: Sequence[Seat]) -> SeatLink:
    links = [*filter(None, (own(engine, seat) for seat in seats)), *_offered(engine, seats)]
    link = next((one for one in links if constant_time_compare(one.code, code)), None)
    if link is None:
        raise _dead()
    if link.why is Parting.GIVEN and Person.objects.get(seats=link.seat).is_barred:
        raise _dead()
    return link


def _dead() -> NotFound:
    return NotFound(
        _("This link no longer works. The seat was taken, or the link was withdrawn or ran out.")
    )


def _require_few_hand_overs(seat: Seat) -> None:
    if len(seat.former_holders) >= MOST_HAND_OVERS:
        raise Illegal(_("A seat can change hands %d times at most.") % MOST_HAND_OVERS)


def _signed(seat: Seat, why: Parting, opened_by: str) -> SeatLink:
    signed = codec.encode([seat.table_id, seat.pk, seat.held_since, why, opened_by])
    signature = salted_hmac("games.seat_link", signed, algorithm="sha256").hexdigest()
    return SeatLink(seat, why, f"{seat.pk}-{signature[:32]}")
