"""Whether a nudge can get to someone."""

from collections.abc import Iterable
from datetime import datetime

from accounts.models import Person
from notifications import send_policy
from notifications.channels import registry
from notifications.models import Kind, Notice, Preferences, Status


def unreachable(people: Iterable[Person]) -> set[int]:
    """The ids of those who would not hear that it is their move. It takes one query."""
    channels = registry.channels()
    found = (
        Person.objects.filter(pk__in=[person.pk for person in people])
        .select_related("nudge_preferences")
        .annotate(**{f"by_{key}": channel.reaches() for key, channel in channels.items()})
    )

    def hears(person: Person, key: str) -> bool:
        return getattr(person, f"by_{key}") and Preferences.of(person).wants(Kind.TURN, key)

    return {person.pk for person in found if not any(hears(person, key) for key in channels)}


def can_reach(notice: Notice, now: datetime) -> bool:
    """Whether any channel would take this notice to its reader, now or after quiet hours."""
    reader = Person.objects.filter(pk=notice.person_id or 0)
    return any(
        reader.filter(channel.reaches()).exists()
        and not send_policy.objection(notice, channel, now)
        for channel in registry.channels().values()
    )


def can_be_tested(person: Person) -> bool:
    """Whether a test nudge has anywhere to go. An address that has bounced counts."""
    test = Notice(person=person, kind=Kind.TEST)
    return any(
        channel.deliveries(test) and channel.objection(person) != Status.NO_ADDRESS
        for channel in registry.channels().values()
    )
