"""A table's group chat, through a Discord or Slack webhook."""

import html
import re
from datetime import UTC, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy

from notifications import topics, trouble
from notifications.channels import http, wording
from notifications.channels.base import Channel, Undelivered
from notifications.models import Delivery, Notice, Status, Webhook
from notifications.sentences import keyed

GAP = timedelta(seconds=1)
# Escaping can double a line's length, and Discord takes at most 2,000 characters.
LONGEST_LINE = 500
DISCORD_NO_PREVIEWS = 1 << 2
DISCORD_CLIENT_VERSION = "1.0"


class Chat(Channel):
    key = "chat"
    label = gettext_lazy("Group chat")

    def deliveries(self, notice: Notice) -> list[Delivery]:
        webhook = None if notice.person else topics.webhook_for(notice.topic)
        return [Delivery()] if webhook and not webhook.is_broken else []

    def send(self, delivery: Delivery) -> Status:
        webhook = topics.webhook_for(delivery.notice.topic)
        if webhook is None or webhook.is_broken:
            return Status.GONE
        now = timezone.now()
        this = Webhook.objects.filter(pk=webhook.pk)
        if not this.filter(free_at__lte=now).update(free_at=now + GAP):
            raise Undelivered(Status.QUEUED, "rate limited", max(webhook.free_at - now, GAP))
        request = _discord(delivery) if webhook.service == "Discord" else _slack(delivery)
        # A webhook's URL is its whole credential, so 401 is final too. A 403 may come from an edge
        # that blocks this server for a while.
        gone = (401, 404, 410)
        try:
            http.post(webhook.url, settings.WEBHOOK_HOSTS, gone, **request)
        except Undelivered as failure:
            this.update(free_at=timezone.now() + max(failure.wait, GAP))
            raise
        return Status.SENT

    def switch_off(self, delivery: Delivery) -> None:
        notice = delivery.notice
        webhook = topics.webhook_for(notice.topic)
        working = Webhook.objects.filter(topic=notice.topic, is_broken=False)
        if working.update(is_broken=True) and webhook:
            line = keyed(
                "{service} no longer knows the webhook for {table}. Add a new one there.",
                service=webhook.service,
                table=notice.topic_title,
            )
            title = keyed("The group chat has gone quiet")
            trouble.tell(webhook.added_by_id, self.key, title, line, notice.path)


def _discord(delivery: Delivery) -> dict[str, object]:
    def plain(text: str) -> str:
        return re.sub(r"[\\*_~`|<>\[\]#@:-]", r"\\\g<0>", text)

    notice = delivery.notice
    lines = [
        f"**{plain(wording.heading_of(delivery))}**",
        *map(plain, wording.short_lines([notice.line, notice.briefing.news], LONGEST_LINE)),
    ]
    if notice.deadline:
        # Both services show such a time in each reader's own zone.
        lines.append(wording.deadline_line(f"<t:{int(notice.deadline.timestamp())}:f>"))
    lines.append(settings.PUBLIC_URL + notice.path)
    return {
        "params": {"wait": "true"},
        "headers": {"User-Agent": f"DiscordBot ({settings.PUBLIC_URL}, {DISCORD_CLIENT_VERSION})"},
        "json": {
            "content": "\n".join(lines),
            "allowed_mentions": {"parse": []},
            "flags": DISCORD_NO_PREVIEWS,
        },
    }


def _slack(delivery: Delivery) -> dict[str, object]:
    notice = delivery.notice
    heading = html.escape(wording.heading_of(delivery), quote=False)
    lines = [
        f"<{settings.PUBLIC_URL}{notice.path}|{heading}>",
        *(
            html.escape(line, quote=False)
            for line in wording.short_lines([notice.line, notice.briefing.news], LONGEST_LINE)
        ),
    ]
    if notice.deadline:
        seconds, in_utc = int(notice.deadline.timestamp()), wording.clock_time(notice.deadline, UTC)
        lines.append(wording.deadline_line(f"<!date^{seconds}^{{date_short}} {{time}}|{in_utc}>"))
    return {"json": {"text": "\n".join(lines), "unfurl_links": False}}
