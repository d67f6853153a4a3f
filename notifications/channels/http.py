"""Posts to an allowed host, and turns a failure into `Undelivered`."""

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


def post(
    url: str, allowed: Iterable[str], gone: Iterable[int] = (404, 410), **request: Any
) -> None:
    if not hosts.is_allowed(url, allowed):
        raise Undelivered(Status.REFUSED, "its host is not on the list")
    try:
        response = requests.post(url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **request)
    except requests.RequestException as error:
        # The error's own text holds the URL.
        raise Undelivered(Status.RETRYING, type(error).__name__) from None
    code = response.status_code
    if code in gone:
        raise Undelivered(Status.GONE, f"HTTP {code}")
    # 401 and 403 from a push service mean a bad key or clock here, which can be fixed.
    if code in (401, 403, 408, 429) or code >= 500:
        raise Undelivered(Status.RETRYING, f"HTTP {code}", _retry_after(response))
    if code >= 300:
        raise Undelivered(Status.REFUSED, f"HTTP {code}")


def _retry_after(response: requests.Response) -> timedelta:
    seconds = 0.0
    with suppress(InvalidHeader, ValueError, OverflowError):
        seconds = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return timedelta(seconds=min(seconds, LONGEST_WAIT_SECONDS))
