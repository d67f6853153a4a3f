"""Asks for this site at its public address, as a player would, to learn whether they can get in."""

import secrets
import time
from collections.abc import Callable
from datetime import timedelta

import requests
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.actions import address_check, storage_faults
from games.models import Pulse, Table
from games.models.uptime import AddressCheck
from games.table.terms import Mode

USUAL_SECONDS = 5
EAGER_SECONDS = 600
"""For this long after a check fails it is repeated at once, since most faults are short."""
TIMEOUT_SECONDS = 4
IN_FLIGHT_SECONDS = 1
"""A request that begins this soon after a failed check may have come in just before the fault."""

_player_came_at = 0.0


@never_cache
@require_safe
def answer(request: HttpRequest, challenge: str) -> HttpResponse:
    return HttpResponse(address_check.proof(challenge), "text/plain")


def ask() -> str:
    """What went wrong, or nothing if this installation answered."""
    challenge = secrets.token_hex(8)
    url = settings.PUBLIC_URL + reverse("reachable", args=[challenge])
    try:
        with requests.Session() as session:
            session.trust_env = False  # Players do not come through this machine's own proxy.
            reply = session.get(url, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True)
            body = next(reply.iter_content(1024), b"")
    except requests.exceptions.SSLError:
        return "its certificate is not trusted"
    except requests.Timeout:
        return f"it gave no answer in {TIMEOUT_SECONDS} seconds"
    except requests.RequestException:
        return "it takes no connection"
    if body == address_check.proof(challenge).encode():
        return ""
    return f"something else answered, with status {reply.status_code}"


class Checker:
    """One web process's checks. `check_if_due` is called twice a second."""

    def __init__(self) -> None:
        self._has_started = False
        self._asked_at = float("-inf")
        self._failing_since: float | None = None
        self._problem, self._problem_since = "", 0.0

    def check_if_due(self) -> None:
        if not self._has_started:
            address_check.start(settings.PUBLIC_URL if settings.CHECKS_ADDRESS else "")
            self._has_started = True
        if not (settings.CHECKS_ADDRESS and self._is_due()):
            return
        self._asked_at, came_at = time.monotonic(), _player_came_at
        problem, since = ask(), self._failing_since
        if problem != self._problem:  # It is a new fault, and the site may have been up before it.
            self._problem, self._problem_since = problem, time.monotonic()
        got_in = came_at > self._problem_since + IN_FLIGHT_SECONDS
        took = timedelta(seconds=time.monotonic() - self._asked_at)
        address_check.record(took, problem, player_got_in=got_in)
        self._failing_since = (since or time.monotonic()) if problem else None

    def _is_due(self) -> bool:
        """A check that holds the clocks is made sooner while it fails, and for each deadline."""
        if time.monotonic() - self._asked_at >= USUAL_SECONDS:
            return True
        pulse = Pulse.current()
        if pulse is None or pulse.address_check != AddressCheck.TRUSTED:
            return False
        if self._failing_since:
            is_new = time.monotonic() - self._failing_since < EAGER_SECONDS
            return is_new or _player_came_at > self._asked_at
        due = Table.objects.filter(mode__in=list(Mode), wake_at__lte=timezone.now())
        return bool(pulse.unreached_since) or due.filter(wake_at__gt=pulse.reached_at).exists()


class EvidenceMiddleware:
    """Notes players who come by the public address, and requests that could not be stored."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        global _player_came_at
        started_at = time.monotonic()
        response = self.get_response(request)
        if response.status_code < 400 and _is_by_public_address(request) and _is_player(request):
            _player_came_at = started_at
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        storage_faults.note(error)


def _is_by_public_address(request: HttpRequest) -> bool:
    """A proxy that rewrites Host still passes on the Origin of a form."""
    host = settings.PUBLIC_URL.partition("://")[2]
    return (
        request.META.get("HTTP_HOST") == host
        or request.META.get("HTTP_ORIGIN") == settings.PUBLIC_URL
    )


def _is_player(request: HttpRequest) -> bool:
    is_call = request.path.startswith("/api/tables")  # These answer only to a token.
    return is_call or (
        settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated
    )
