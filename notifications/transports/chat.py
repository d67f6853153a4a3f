"""A table's group chat, through a Discord or Slack webhook."""

import html
import re
from datetime import UTC, timedelta

from django.conf import settings
from django.utils import timezone

from notifications import topics
from notifications.models import Delivery, Status, Webhook
from notifications.transports import base

GAP = timedelta(seconds=1)
# Escaping can double it, and Discord takes 2,000 characters.
LONGEST_LINE = 500
DISCORD_NO_PREVIEWS = 1 << 2


def send(delivery: Delivery) -> Status:
    webhook = topics.webhook_for(delivery.notice.topic)
    if webhook is None or webhook.is_broken:
        return Status.GONE
    now = timezone.now()
    this = Webhook.objects.filter(pk=webhook.pk)
    if not this.filter(free_at__lte=now).update(free_at=now + GAP):
        raise base.Undelivered(Status.QUEUED, "waiting its turn", max(webhook.free_at - now, GAP))
    request = _discord(delivery) if webhook.service == "Discord" else _slack(delivery)
    # A webhook's URL is its whole credential, so being turned away is final too.
    gone = (401, 403, 404, 410)
    try:
        base.post(webhook.url, settings.WEBHOOK_HOSTS, gone, **request)
    except base.Undelivered as failure:
        this.update(free_at=timezone.now() + max(failure.wait, GAP))
        raise
    return Status.SENT


def _discord(delivery: Delivery) -> dict[str, object]:
    def plain(text: str) -> str:
        return re.sub(r"[\\*_~`|<>\[\]#@:-]", r"\\\g<0>", text)

    notice = delivery.notice
    lines = [
        f"**{plain(base.heading_of(delivery))}**",
        plain(base.one_line(notice.line, LONGEST_LINE)),
    ]
    if notice.deadline:
        # Both services show such a time in each reader's own zone.
        lines.append(base.deadline_line(f"<t:{int(notice.deadline.timestamp())}:f>"))
    lines.append(settings.PUBLIC_URL + notice.path)
    return {
        "params": {"wait": "true"},
        "json": {
            "content": "\n".join(lines),
            "allowed_mentions": {"parse": []},
            "flags": DISCORD_NO_PREVIEWS,
        },
    }


def _slack(delivery: Delivery) -> dict[str, object]:
    notice = delivery.notice
    heading = html.escape(base.heading_of(delivery), quote=False)
    lines = [
        f"<{settings.PUBLIC_URL}{notice.path}|{heading}>",
        html.escape(base.one_line(notice.line, LONGEST_LINE), quote=False),
    ]
    if notice.deadline:
        seconds, in_utc = int(notice.deadline.timestamp()), base.clock_time(notice.deadline, UTC)
        lines.append(base.deadline_line(f"<!date^{seconds}^{{date_short}} {{time}}|{in_utc}>"))
    return {"json": {"text": "\n".join(lines), "unfurl_links": False}}
