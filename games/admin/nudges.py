"""Why a nudge failed. Its words, its links, push endpoints and webhook addresses are never read."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from notifications import reachability
from notifications.channels import registry
from notifications.models import Delivery, Kind, Status

SHOWN = 25

# The outbox words these for the player; a moderator is reading about someone else.
_OUTCOMES: Mapping[str, Any] = {
    **dict(Status.choices),
    Status.HELD: _("Held for their quiet hours"),
    Status.FOLLOWING: _("Goes out if they miss the notification"),
    Status.RETRYING: _("Didn’t get through, and will be tried again"),
    Status.SEEN: _("Not needed: they had opened the game"),
    Status.MUTED: _("Not sent: they muted this game"),
    Status.UNWANTED: _("Not sent: they switched these off"),
    Status.BARRED: _("Not sent: they are suspended or banned"),
    Status.NO_ADDRESS: _("Not sent: they have no confirmed address"),
    Status.GONE: _("Not sent: the mailbox, browser or channel no longer takes our messages"),
}
_FAILED = {Status.RETRYING, Status.PRINTED, Status.NO_ADDRESS, Status.GONE, Status.REFUSED}


def attempts(*, hiding: Iterable[str] = (), **which: Any) -> list[dict[str, Any]]:
    """The latest deliveries of the notices that match, except for the topics in `hiding`."""
    rows = Delivery.objects.filter(**{f"notice__{key}": value for key, value in which.items()})
    rows = rows.exclude(notice__topic__in=hiding)
    columns = ("channel", "device_label", "status", "failures")
    of_notice = ("notice__created_at", "notice__topic_title", "notice__kind")
    return [
        {
            "at": row["notice__created_at"],
            "table": row["notice__topic_title"],
            "kind": Kind(row["notice__kind"]).label,
            "channel": registry.label_of(row["channel"]),
            "device": row["device_label"],
            "outcome": _OUTCOMES[row["status"]],
            "failed": row["status"] in _FAILED,
            "failures": row["failures"],
        }
        for row in rows.order_by("-pk").values(*columns, *of_notice)[:SHOWN]
    ]


def reach_of(person: Person) -> dict[str, Any]:
    reach: dict[str, Any] = {"unreachable": bool(reachability.unreachable([person]))}
    for channel in registry.channels().values():
        reach |= channel.page_context(person)
    return reach
