from collections.abc import Iterable

from django import template
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import Person
from notifications import trouble
from notifications.channels import registry
from notifications.models import Device, Notice

register = template.Library()
register.filter("channel_label", registry.label_of)


@register.simple_tag
def vapid_public_key() -> str:
    return str(settings.VAPID_PUBLIC_KEY)


@register.simple_tag
def nudge_trouble(person: Person) -> QuerySet[Notice]:
    return trouble.current(person)


@register.simple_tag
def device_ids(person: Person) -> str:
    ids = Device.objects.working().filter(person=person).values_list("pk", flat=True)
    return " ".join(map(str, ids))


@register.filter
def translated(notices: Iterable[Notice]) -> list[Notice]:
    return [notice.translate() for notice in notices]
