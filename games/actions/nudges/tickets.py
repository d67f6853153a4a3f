"""Links that open one decision with no sign-in, for a mail app's own browser.

A ticket is a signature over a seat's duty as it stands, so it stops working when that has passed.
"""

from collections.abc import Hashable

from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.models import Seat
from games.table import codec


def sign(seat: Seat, subject: str, identity: Hashable) -> str:
    assert seat.person is not None
    # Signing out everywhere changes the person's key, and so ends their tickets too.
    signed = codec.encode([seat.pk, seat.person.pk, seat.person.sign_in_key, subject, identity])
    return salted_hmac("games.ticket", signed, algorithm="sha256").hexdigest()[:32]


def path(seat: Seat, subject: str, identity: Hashable) -> str:
    return reverse("ticket", args=[seat.table_id, sign(seat, subject, identity)])


def sign_answered(seat: Seat, after: int) -> str:
    """For the page that follows a ticket's answer, which came after that move."""
    return sign(seat, "answered", after)
