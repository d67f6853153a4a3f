"""Posts to an allowed host, and turns a failure into `Undelivered`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from notifications import hosts
from notifications.channels.base import Undelivered
from notifications.models import Status

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600
LONGEST_REASON = 160
LONGEST_WORD = 32
"""Anything longer may be a token."""


class NoAnswer(Undelivered):
    """The host could not be reached at all."""


def post(
    url: str, allowed: Iterable[str], gone: Iterable[int] = (404, 410), **request: Any
) -> None:
    if not hosts.is_allowed(url, allowed):
        raise Undelivered(Status.REFUSED, "its host is not on the list")
    try:
        response = requests.post(url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **request)
    except (requests.RequestException, ValueError) as error:
        # The error's own text holds the URL.
        raise NoAnswer(Status.RETRYING, type(error).__name__) from None
    code = response.status_code
    if code < 300:
        return
    why = f"HTTP {code} {_reason(response, url)}".strip()
    if code in gone:
        raise Undelivered(Status.GONE, why)
    # 401 and 403 mean a bad key or clock here, or an edge that blocks us, and those can be fixed.
    # Microsoft's push service throttles with 406.
    if code in (401, 403, 406, 408, 429) or code >= 500:
        raise Undelivered(Status.RETRYING, why, _retry_after(response))
    raise Undelivered(Status.REFUSED, why)


def _reason(response: requests.Response, url: str) -> str:
    """The service's own explanation, as one short line without the secret parts of the URL."""
    said = response.headers.get("X-WNS-Error-Description") or response.headers.get("X-WNS-Status")
    if not said and response.headers.get("Content-Type", "").startswith("text/plain"):
        said = response.text
    with suppress(ValueError, AttributeError):
        body = response.json()
        said = body.get("reason") or body.get("message") or said
    words = re.findall(r"[!-~]+", str(said or "")[:1000])
    secrets = re.findall(r"[\w-]{12,}", url)
    safe = (word for word in words if not any(secret in word for secret in secrets))
    return " ".join(word for word in safe if len(word) <= LONGEST_WORD)[:LONGEST_REASON]


def _retry_after(response: requests.Response) -> timedelta:
    seconds = 0.0
    with suppress(InvalidHeader, ValueError, OverflowError):
        seconds = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return timedelta(seconds=min(seconds, LONGEST_WAIT_SECONDS))
