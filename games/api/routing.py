"""What every call shares: the token, limits, errors and the Idempotency-Key."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import RequestDataTooBig, ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.errors import UserError
from accounts.models import Person
from accounts.throttle import Limit, Throttled
from accounts.tokens import person_for_token
from games.actions import receipts
from games.api.shapes import Error
from games.errors import Invalid, NotFound
from games.table import codec

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., Any])

CALLS = Limit("12000/minute", "api")
KEY_LIMIT = 255


class Unauthorized(UserError):
    code = "unauthorized"
    status = 401


class WrongMethod(UserError):
    code = "method_not_allowed"
    status = 405


class TooLarge(UserError):
    code = "too_large"
    status = 413


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Any]
    takes: Any
    gives: Any
    query: Sequence[str]
    gives_a_secret: bool
    """Its answer is never stored, so the call itself must be safe to repeat."""


ROUTES: list[Route] = []


def route(
    method: str,
    path: str,
    *,
    takes: Any = None,
    gives: Any,
    query: Sequence[str] = (),
    gives_a_secret: bool = False,
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, handler, takes, gives, query, gives_a_secret))
        return handler

    return register


@dataclass(frozen=True)
class Call:
    request: HttpRequest
    person: Person

    def body(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(
                self.request.body.removeprefix(BOM_UTF8) or b"{}", type=shape
            )
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            message = _("The body is not what this call takes: %(problem)s")
            raise Invalid(message % {"problem": str(error)[:200]}) from error

    def number(self, name: str) -> int:
        text = self.request.GET.get(name, "0").strip()
        if not re.fullmatch(r"\d{1,9}", text):
            raise Invalid(_("%(name)s must be a whole number, 0 or more.") % {"name": name})
        return int(text)


@csrf_exempt
@never_cache
def dispatch(request: HttpRequest, routes: dict[str, Route], **arguments: Any) -> HttpResponse:
    headers = {}
    try:
        status, body = _answer(request, routes, arguments)
    except UserError as refusal:
        status, body = _error(refusal)
        if isinstance(refusal, Throttled):
            headers["Retry-After"] = str(refusal.retry_after)
        elif isinstance(refusal, Unauthorized):
            headers["WWW-Authenticate"] = "Bearer"
        elif isinstance(refusal, WrongMethod):
            headers["Allow"] = ", ".join(routes)
    return HttpResponse(body, "application/json", status, headers=headers)


def _answer(
    request: HttpRequest, routes: dict[str, Route], arguments: dict[str, Any]
) -> tuple[int, str]:
    if routes and request.method not in routes:
        raise WrongMethod(_("This address takes %(methods)s.") % {"methods": ", ".join(routes)})
    person = _caller(request)
    CALLS.hit(person.pk)
    if not routes:
        raise NotFound(_("There is no such call or table. /api/openapi.json lists the calls."))
    try:
        sent = request.body
    except RequestDataTooBig:
        raise TooLarge(_("The body is too large.")) from None
    found = routes[request.method or ""]
    work = partial(_run, found, Call(request, person), arguments)
    key = request.headers.get("Idempotency-Key")
    if key is None or request.method == "GET" or found.gives_a_secret:
        return work()
    if not 0 < len(key) <= KEY_LIMIT:
        raise Invalid(_("An Idempotency-Key is 1 to %(limit)d characters.") % {"limit": KEY_LIMIT})
    scope = ascii((person.pk, key, request.method, request.path, sent))
    return receipts.once(person, sha256(scope.encode()).hexdigest(), work)


def _run(found: Route, call: Call, arguments: dict[str, Any]) -> tuple[int, str]:
    try:
        return 200, codec.encode(found.handler(call, **arguments))
    except ValidationError as error:
        return _error(Invalid(" ".join(error.messages)))
    except Throttled:
        raise  # Not a result to keep: the caller is told to try again.
    except UserError as refusal:
        return _error(refusal)


def _caller(request: HttpRequest) -> Person:
    scheme, _space, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer" and (person := person_for_token(token.strip())):
        return person
    raise Unauthorized(_("Send a token from your account page, as “Authorization: Bearer TOKEN”."))


def _error(refusal: UserError) -> tuple[int, str]:
    return refusal.status, codec.encode(Error(refusal.code, refusal.message))
