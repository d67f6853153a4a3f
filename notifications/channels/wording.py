"""The title and the deadline of a nudge, worded alike on every channel."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.formats import written
from notifications.models import Delivery


def one_line(text: str, longest: int) -> str:
    return Truncator(" ".join(text.split())).chars(longest)


def short_lines(texts: Iterable[str], longest: int) -> list[str]:
    """Together they are no longer than that, so it is the last that is cut short or left out."""
    lines = "\n".join(" ".join(text.split()) for text in texts if text.strip())
    return Truncator(lines).chars(longest).split("\n")


def title_of(delivery: Delivery) -> str:
    title = one_line(delivery.notice.title, 100)
    return _("Reminder: %(title)s") % {"title": title} if delivery.reminder else title


def preface_of(delivery: Delivery) -> str:
    return delivery.notice.preface if delivery.reminder else ""


def heading_of(delivery: Delivery) -> str:
    """The title, and the table that it is about."""
    title = title_of(delivery).removesuffix(".")
    return " · ".join(filter(None, [title, one_line(delivery.notice.topic_title, 80)]))


def clock_time(moment: datetime, zone: tzinfo) -> str:
    """The time is absolute, because a nudge may be read long after it is sent."""
    return written(moment.astimezone(zone), "weekday time zone")


def deadline_line(when: str) -> str:
    return _("Deadline: %(when)s") % {"when": when}
