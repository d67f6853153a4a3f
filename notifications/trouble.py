"""A channel that has failed for good is switched off, and its owner is told."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from notifications import outbox, topics
from notifications.models import Channel, Delivery, Device, Kind, Notice, Preferences, Webhook

SHOWN_FOR = timedelta(days=14)


def switch_off(delivery: Delivery) -> None:
    notice, person = delivery.notice, delivery.notice.person
    if person is None:
        _switch_off_chat(notice)
    elif delivery.channel == Channel.MAIL:
        Preferences.objects.update_or_create(
            person=person, defaults={"bounced_address": person.email}
        )
        line = _("Mail to %(address)s came back, so we’ve stopped. Is that address right?")
        line %= {"address": person.email}
        _tell(person.pk, Channel.MAIL, _("Your email isn’t arriving"), line)
    elif Device.objects.filter(pk=delivery.device_id or 0).delete()[0]:
        line = _("%(device)s no longer takes our notifications. Turn them on again from there.")
        line %= {"device": delivery.device_label}
        _tell(person.pk, Channel.PUSH, _("A device has gone quiet"), line)


def _switch_off_chat(notice: Notice) -> None:
    webhook = topics.webhook_for(notice.topic)
    was_working = Webhook.objects.filter(topic=notice.topic, is_broken=False).update(is_broken=True)
    if webhook and webhook.added_by_id and was_working:
        line = _("%(service)s no longer knows the webhook for %(table)s. Add a new one there.")
        line %= {"service": webhook.service, "table": notice.topic_title}
        title = _("The group chat has gone quiet")
        _tell(webhook.added_by_id, Channel.CHAT, title, line, notice.path)


def _tell(person_id: int, channel: Channel, title: str, line: str, path: str = "") -> None:
    nudge = outbox.Nudge(
        key=_key(person_id, channel),
        person_id=person_id,
        kind=Kind.TROUBLE,
        title=title,
        line=line,
        path=path or reverse("nudge_settings"),
        expires_at=timezone.now() + SHOWN_FOR,
    )
    outbox.post([nudge])


def current(person: Person) -> QuerySet[Notice]:
    keys = [_key(person.pk, channel) for channel in Channel]
    return Notice.objects.still_true(timezone.now()).filter(key__in=keys)


def clear(person: Person, *channels: Channel) -> None:
    outbox.withdraw(_key(person.pk, channel) for channel in channels)


def mail_may_work(person: Person) -> None:
    Preferences.objects.filter(person=person).update(bounced_address="")
    clear(person, Channel.MAIL)


def _key(person_id: int, channel: Channel) -> str:
    return f"trouble:{person_id}:{channel}"
