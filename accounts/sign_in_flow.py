"""Signs a browser in or up, once it has proved an address by a code or through Google."""

from dataclasses import asdict, dataclass

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests, lifecycle, sessions
from accounts.errors import UserError
from accounts.models import Person
from accounts.redirects import with_next
from accounts.throttle import client_ip


@dataclass(frozen=True)
class Newcomer:
    """A proved address that has no account yet, waiting for a name."""

    address: str
    name: str
    next: str
    proved_at: float
    google_id: str = ""


@transaction.atomic
def complete(
    request: HttpRequest, address: str, next: str, name: str = "", google_id: str = ""
) -> str:
    """Sign in as the address's owner, bringing this browser's guest along. Returns where to go.

    `google_id` is a Google account that has just proved the address with a code.
    """
    current = sessions.signed_in(request)
    guest = current if current and current.is_guest else None
    if person := Person.objects.filter(email=address).first():
        person.refuse_if_barred()
        if guest:
            if guest.came_by_link:
                # A stranger may have sent the link, to pass on their devices or record.
                lifecycle.take_seats(guest, person, with_coins=True)
            else:
                lifecycle.merge(guest, person)
            messages.success(request, _("Welcome back. Your seats came with you."))
    elif guest:
        person = guest
        _make_account(request, guest, address)
    else:
        if not (guests_claiming(address).exists() or guests.may_sign_up(request)):
            raise UserError(
                _("New players need an invite here. Open a friend’s invite link, then sign in.")
            )
        newcomer = Newcomer(address, name, next, timezone.now().timestamp(), google_id)
        request.session["newcomer"] = asdict(newcomer)
        return reverse("welcome")
    return _start_session(request, person, next, google_id)


def newcomer(request: HttpRequest) -> Newcomer | None:
    stored = request.session.get("newcomer")
    if stored and sessions.is_recent(stored["proved_at"], sessions.FRESH_FOR):
        return Newcomer(**stored)
    return None


def sign_up(request: HttpRequest, newcomer: Newcomer, name: str) -> str:
    guests.NEW_PEOPLE.hit(client_ip(request))
    person, _created = Person.objects.get_or_create(email=newcomer.address, defaults={"name": name})
    return _start_session(request, person, newcomer.next, newcomer.google_id)


def guests_claiming(address: str) -> QuerySet[Person]:
    """Guests who gave this address and never confirmed it. Anyone can type any address."""
    return (
        Person.objects.filter(email="", unconfirmed_email=address, is_banned=False)
        .exclude(barred_until__gt=timezone.now())
        .order_by("-joined_at")
    )


def _make_account(request: HttpRequest, guest: Person, address: str) -> None:
    if guest.came_by_link:
        # Whoever sent the link must lose access, now that the guest is becoming an account.
        lifecycle.sign_out_everywhere(guest)
        messages.info(
            request,
            _(
                "To be safe, we signed out your other browsers and turned off push nudges. "
                "You can turn them on again from your account."
            ),
        )
    lifecycle.confirm_address(guest, address)
    messages.success(request, _("Your address is confirmed, and your seats are safe."))


def _start_session(request: HttpRequest, person: Person, next: str, google_id: str) -> str:
    if google_id:
        Person.objects.filter(pk=person.pk).update(google_id=google_id)
    request.session.pop("newcomer", None)
    sessions.start(request, person, proved=True)
    return with_next("claim_seats", next) if guests_claiming(person.email).exists() else next
