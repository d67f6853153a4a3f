"""A form that is sent twice counts once, and the repeat gets the first answer, cookies and all.

Django masks the CSRF token afresh for each page, so the same token with the same fields is the same
form of the same page. No form needs a key of its own, and a new guest needs no session yet.
The answers are kept in the cache, so a restart or an outage of Redis forgets them.
"""

import base64
import pickle
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

KEPT_SECONDS = 300
LOCK_SECONDS = 60
POLL_SECONDS = 0.05
_MARK = "_counts_once"


def made_something(response: HttpResponse) -> HttpResponse:
    """Marks an answer that is no redirect, and so would be taken for a refusal, as one to keep."""
    setattr(response, _MARK, True)
    return response


class OnceMiddleware:
    """It wraps the session and CSRF middleware, because a repeat needs the cookies that they set.

    Only a browser's last answer is kept, so going Back to change a choice again still works.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_pages_form(request):
            return self.get_response(request)
        form = [request.get_full_path(), sorted(request.POST.lists())]
        # An answer can hold a sign-in or an API token, so only its own form can decrypt it.
        cipher = Fernet(base64.urlsafe_b64encode(_digest("cipher", form)))
        with _lock(f"once-lock:{_digest('lock', form).hex()}"):
            if first := _opened(cipher, cache.get(_browser_key(request.COOKIES))):
                return first
            response = self.get_response(request)
            if response.status_code in (302, 303) or hasattr(response, _MARK):
                # The repeat may leave the browser before or after the new cookies reach it.
                after = request.COOKIES | {name: c.value for name, c in response.cookies.items()}
                keys = map(_browser_key, (request.COOKIES, after))
                sealed = cipher.encrypt(pickle.dumps(response))
                cache.set_many(dict.fromkeys(keys, sealed), KEPT_SECONDS)
            return response


def _is_a_pages_form(request: HttpRequest) -> bool:
    """A script that sends the cookie as its token has no page, and a move has a key of its own."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    # Reading the body first leaves it readable for a view that wants no form.
    if request.method != "POST" or not secret or not request.body:
        return False
    return request.POST.get("csrfmiddlewaretoken", secret) != secret and "key" not in request.POST


def _browser_key(cookies: Mapping[str, str]) -> str:
    """No other browser is given the answer, even if it is made to post the very same form."""
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return f"once:{_digest('browser', [cookies.get(name, '') for name in names]).hex()}"


def _digest(purpose: str, value: object) -> bytes:
    return salted_hmac(f"{__name__}.{purpose}", ascii(value), algorithm="sha256").digest()


def _opened(cipher: Fernet, sealed: bytes | None) -> HttpResponse | None:
    try:
        return pickle.loads(cipher.decrypt(sealed)) if sealed else None
    except InvalidToken:  # It answered another form.
        return None


@contextmanager
def _lock(key: str) -> Iterator[None]:
    """It is not the database's, since SQLite would then take no move while a mail is sent."""
    while not cache.add(key, True, LOCK_SECONDS):
        time.sleep(POLL_SECONDS)
    try:
        yield
    finally:
        cache.delete(key)
