"""What is set for one table: who has muted it, and its group chat."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import languages
from accounts.errors import UserError
from accounts.models import Person
from notifications import hosts, outbox
from notifications.models import Mute, Notice, Webhook

_DISCORD_PATH = re.compile(r"(/api(?:/v\d+)?/webhooks/\d+/[\w-]+)(?:/slack|/github)?/?")
_SLACK_PATH = re.compile(r"/(?:services|hooks)/[\w/-]+")


def set_muted(person: Person, topic: str, muted: bool) -> None:
    if muted:
        Mute.objects.get_or_create(person=person, topic=topic)
    else:
        Mute.objects.filter(person=person, topic=topic).delete()
        outbox.reconsider(person=person, topic=topic)


def is_muted(person: Person, topic: str) -> bool:
    return Mute.objects.filter(person=person, topic=topic).exists()


def set_webhook(
    topic: str, url: str, added_by: Person | None = None, language: str = ""
) -> Webhook:
    """Raises a `ValidationError` for a player to read. `added_by` is told if it stops working."""
    url = url.strip()
    if not hosts.is_allowed(url, settings.WEBHOOK_HOSTS):
        raise ValidationError(
            _(
                "Paste a webhook address that starts with https://discord.com/api/webhooks/ "
                "or https://hooks.slack.com/services/."
            ),
            code="webhook_host",
        )
    parts = urlsplit(url)
    if discord := _DISCORD_PATH.fullmatch(parts.path):
        service, url = "Discord", parts._replace(path=discord[1]).geturl()
    elif _SLACK_PATH.fullmatch(parts.path):
        service = "Slack"
    else:
        raise ValidationError(
            _(
                "That link isn’t a webhook. In Discord, copy one from the channel’s settings, "
                "under Integrations. In Slack, add an incoming webhook to the channel."
            ),
            code="webhook_path",
        )
    is_new = not Webhook.objects.filter(topic=topic, url=url, is_broken=False).exists()
    fields = {
        "url": url,
        "service": service,
        "added_by": added_by,
        "is_broken": False,
        "free_at": timezone.now(),
    }
    webhook, _created = Webhook.objects.update_or_create(
        topic=topic,
        defaults=fields,
        create_defaults={**fields, "language": language or languages.or_default(get_language())},
    )
    if is_new:
        outbox.readdress("chat", person=None, topic=topic)
    return webhook


def set_language(topic: str, code: str) -> None:
    """Of its group chat, which begins in that of whoever connected it."""
    if not languages.is_offered(code):
        raise UserError(_("Pick one of the choices here."))
    Webhook.objects.filter(topic=topic).update(language=code)


def group_of(topic: str) -> dict[str, object] | None:
    """What a settings page may show of its group chat."""
    if (webhook := webhook_for(topic)) is None:
        return None
    language = languages.or_default(webhook.language)
    return {"service": webhook.service, "is_broken": webhook.is_broken, "language": language}


def remove_webhook(topic: str) -> None:
    Webhook.objects.filter(topic=topic).delete()


def webhook_for(topic: str) -> Webhook | None:
    return Webhook.objects.filter(topic=topic).first()


@transaction.atomic
def forget(topic: str) -> None:
    """Deletes all that is stored about a topic, when its table is deleted."""
    for model in (Notice, Mute, Webhook):
        model.objects.filter(topic=topic).delete()
