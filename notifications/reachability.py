"""Whether a nudge can get to someone."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Person
from notifications.models import Channel, Device, Kind, Preferences


def preferences_of(person: Person) -> Preferences:
    try:
        return person.nudge_preferences
    except Preferences.DoesNotExist:
        return Preferences(person=person)


def working_devices() -> QuerySet[Device]:
    """A new VAPID key voids every subscription that was made with the old one."""
    return Device.objects.filter(server_key=settings.VAPID_PUBLIC_KEY)


def mail_bounces(person: Person) -> bool:
    return bool(person.email) and preferences_of(person).bounced_address == person.email


def unreachable(people: Iterable[Person]) -> set[int]:
    """The ids of those who would not hear that it is their move. One query."""
    found = (
        Person.objects.filter(pk__in=[person.pk for person in people])
        .select_related("nudge_preferences")
        .annotate(has_device=Exists(working_devices().filter(person=OuterRef("pk"))))
    )
    return {person.pk for person in found if not _hears_of_turns(person, person.has_device)}


def _hears_of_turns(person: Person, has_device: bool) -> bool:
    wants = preferences_of(person).wants
    has_mail = bool(person.email) and not settings.EMAIL_IS_PRINTED and not mail_bounces(person)
    return (has_device and wants(Kind.TURN, Channel.PUSH)) or (
        has_mail and wants(Kind.TURN, Channel.MAIL)
    )
