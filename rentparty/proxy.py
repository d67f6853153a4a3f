"""Notices a proxy that does not pass WebSockets on, and tells the host what to change."""

import base64
import logging
import secrets
from http import HTTPStatus
from uuid import UUID

import requests
from django.conf import settings
from django.core.cache import cache
from django.core.management.base import CommandError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
REPEAT_SECONDS = 3600
ADVICE = (
    "A proxy is not passing WebSockets on, so tables update slowly. In nginx, add"
    " `proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;"
    " proxy_set_header Connection upgrade; proxy_set_header Host $http_host;"
    " proxy_set_header X-Forwarded-For $remote_addr;` beside proxy_pass."
)


class NotTried(Exception):
    """`doctor` can call this neither well nor wrong."""


@never_cache
@require_safe
def not_upgraded(request: HttpRequest, id: UUID) -> HttpResponse:
    """A socket's handshake comes here, as a plain request, only if it has lost its Upgrade."""
    if "Sec-WebSocket-Key" in request.headers and cache.add("not-upgraded", True, REPEAT_SECONDS):
        logger.warning(ADVICE)
    return HttpResponse("This address takes only WebSockets.", "text/plain", status=426)


def try_socket() -> str:
    """Opens one at the public address, as a page would."""
    if not settings.CHECKS_ADDRESS:
        return "Not tried. That takes RENTPARTY_URL, with RENTPARTY_CHECK_ADDRESS on."
    url = settings.PUBLIC_URL + reverse("not_upgraded", args=[UUID(int=0)])
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": settings.PUBLIC_URL,
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
    }
    try:
        with requests.Session() as session:
            session.trust_env = False  # Players do not come through this machine's own proxy.
            status = session.get(
                url, headers=handshake, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
            ).status_code
    except requests.RequestException as error:
        why = f"Not tried, since {settings.PUBLIC_URL} does not answer this machine."
        raise NotTried(why) from error
    if status == HTTPStatus.SWITCHING_PROTOCOLS:
        return f"They get through at {settings.PUBLIC_URL}."
    if status == HTTPStatus.UPGRADE_REQUIRED:
        raise CommandError(ADVICE)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise NotTried(
            f"Not tried, since {settings.PUBLIC_URL} answers {status}. Is the server running?"
        )
    raise CommandError(
        f"{settings.PUBLIC_URL} answers a WebSocket with status {status}. Check that the proxy or"
        " tunnel leads here, and allows WebSockets."
    )
