"""Links that open one decision with no sign-in, for a mail app's own browser.

A ticket is a signature over a seat's duty as it stands, so it stops working when that has passed.
Its second half is a signature over the seat alone, so an old link can still say how they stand.
"""

from collections.abc import Hashable, Iterable

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Seat
from games.table import codec

_LENGTH = 32


def sign(seat: Seat, subject: str, identity: Hashable) -> str:
    return _signature(seat, subject, identity) + _signature(seat)


def opens(ticket: str, seat: Seat, subject: str, identity: Hashable) -> bool:
    """Links that earlier releases sent have only the first half."""
    whole = sign(seat, subject, identity)
    return any(constant_time_compare(ticket, valid) for valid in (whole, whole[:_LENGTH]))


def sent_to(ticket: str, seats: Iterable[Seat]) -> Seat | None:
    """Whose link it is, however long ago its decision passed."""
    mark, people = ticket[_LENGTH:], (seat for seat in seats if seat.person)
    return next((seat for seat in people if constant_time_compare(mark, _signature(seat))), None)


def _signature(seat: Seat, *about: Hashable) -> str:
    assert seat.person is not None
    # Signing out everywhere changes the person's key, and so ends their tickets too.
    signed = codec.encode([seat.pk, seat.person.pk, seat.person.sign_in_key, *about])
    return salted_hmac("games.ticket", signed, algorithm="sha256").hexdigest()[:_LENGTH]


def path(seat: Seat, subject: str, identity: Hashable) -> str:
    return reverse("ticket", args=[seat.table_id, sign(seat, subject, identity)])


def sign_answered(seat: Seat, after: int) -> str:
    """For the page that follows a ticket's answer, which came after that move."""
    return sign(seat, "answered", after)
