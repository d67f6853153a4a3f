"""What the transports share: one error, the words around a nudge, and a guarded POST."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import Any

import requests
from django.utils import dateformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from notifications import hosts
from notifications.models import Delivery, Status

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600


class Undelivered(Exception):
    """`status` says what follows, and `why` goes to the log, so it holds no address.

    RETRYING: try again, after `wait` at least. QUEUED: the same, but nothing is wrong.
    REFUSED: give up on this message. GONE: switch off this device, mailbox or chat.
    """

    def __init__(self, status: Status, why: str, wait: timedelta = timedelta()) -> None:
        super().__init__(why)
        self.status = status
        self.wait = wait


def one_line(text: str, longest: int) -> str:
    return Truncator(" ".join(text.split())).chars(longest)


def title_of(delivery: Delivery) -> str:
    title = one_line(delivery.notice.title, 100)
    return _("Reminder: %(title)s") % {"title": title} if delivery.reminder else title


def heading_of(delivery: Delivery) -> str:
    """The title, and the table that it is about."""
    return " · ".join(filter(None, [title_of(delivery), one_line(delivery.notice.topic_title, 80)]))


def clock_time(moment: datetime, zone: tzinfo) -> str:
    """Never "in an hour" or "tomorrow": a nudge may be read long after it is sent."""
    return dateformat.format(moment.astimezone(zone), _("D, M j, g:i A T"))


def deadline_line(when: str) -> str:
    return _("Deadline: %(when)s") % {"when": when}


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
    # 401 and 403 from a push service blame this server's key or clock, which its host can mend.
    if code in (401, 403, 408, 429) or code >= 500:
        raise Undelivered(Status.RETRYING, f"HTTP {code}", _retry_after(response))
    if code >= 300:
        raise Undelivered(Status.REFUSED, f"HTTP {code}")


def _retry_after(response: requests.Response) -> timedelta:
    seconds = 0.0
    with suppress(InvalidHeader, ValueError, OverflowError):
        seconds = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return timedelta(seconds=min(seconds, LONGEST_WAIT_SECONDS))
