"""Who may come in without an account."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import lifecycle, sessions
from accounts.errors import UserError
from accounts.models import Person
from accounts.names import clean_name
from accounts.throttle import Limit, client_ip

NEW_PEOPLE = Limit("300/hour", "new-people")


def create_and_sign_in(request: HttpRequest, name: str) -> Person:
    """Make a guest and sign this browser in. Raises UserError, or ValidationError for the name."""
    if not settings.GUESTS_ALLOWED:
        raise UserError(_("This server does not seat guests. Sign in with your email to join."))
    name = clean_name(name)
    NEW_PEOPLE.hit(client_ip(request))
    guest = Person.objects.create(name=name)
    sessions.start(request, guest)
    return guest


def placeholder_name() -> str:
    """The name of a guest who plays alone and gave none. Joining others asks for a real one."""
    return _("Newcomer")


def has_placeholder_name(person: Person) -> bool:
    """They may have been given it in another language."""
    for code, _title in settings.LANGUAGES:
        with translation.override(code):
            if person.name == placeholder_name():
                return True
    return False


def set_name(person: Person, name: str) -> None:
    person.name = name
    person.save(update_fields=["name"])
    lifecycle.renamed(person)


def may_host(request: HttpRequest) -> bool:
    """Whether this browser may start a game without signing in first."""
    return request.user.is_authenticated or (settings.GUESTS_ALLOWED and may_sign_up(request))


def note_invite(request: HttpRequest) -> None:
    """This browser opened a valid invite, so it may sign up where that takes one."""
    if not may_sign_up(request):
        request.session["invited"] = True


def may_sign_up(request: HttpRequest) -> bool:
    return settings.SIGNUP == "open" or "invited" in request.session
