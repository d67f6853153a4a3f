"""The notices that tell someone that a device, address or webhook of theirs was switched off."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from notifications import outbox
from notifications.channels import registry
from notifications.models import Kind, Notice
from notifications.sentences import Words

SHOWN_FOR = timedelta(days=14)


def tell(person_id: int | None, channel: str, title: Words, line: Words, path: str = "") -> None:
    if person_id is None:
        return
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
    keys = [_key(person.pk, channel) for channel in registry.channels()]
    return Notice.objects.still_true(timezone.now()).filter(key__in=keys)


def clear(person: Person, *channels: str) -> None:
    outbox.withdraw(_key(person.pk, channel) for channel in channels)


def _key(person_id: int, channel: str) -> str:
    return f"trouble:{person_id}:{channel}"
