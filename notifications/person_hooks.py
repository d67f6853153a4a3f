"""What this app does when a person is merged, erased, exported or signed out."""

from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from accounts import download
from accounts.lifecycle import PersonHooks
from accounts.models import Person
from notifications import history, outbox
from notifications.channels import registry
from notifications.channels.mail import Mail
from notifications.models import Device, Kind, Mute, Notice, Preferences

DEVICE_SESSION_KEY = "push_device"
"""Under this key a session holds the id of the device that its browser added."""


def _merge(guest: Person, person: Person) -> None:
    """The guest's preferences are dropped, and the account keeps its own."""
    guest.devices.update(person=person)
    guest.webhooks.update(added_by=person)
    guest.notices.exclude(kind__in=[Kind.TROUBLE, Kind.MODERATION]).update(person=person)
    topics = guest.mutes.values_list("topic", flat=True)
    mutes = [Mute(person=person, topic=topic) for topic in topics]
    Mute.objects.bulk_create(mutes, ignore_conflicts=True)
    outbox.reconsider(person=person)


def _merge_record(guest: Person, person: Person) -> None:
    guest.notices.filter(kind=Kind.MODERATION).update(person=person)


def _erase(person: Person) -> None:
    """The foreign keys do the deleting. This keeps a planner from adding deliveries meanwhile."""
    person.notices.filter(plan_at__isnull=False).update(plan_at=None)


def _signing_out(session: SessionBase) -> None:
    """A notification can make a move, so a browser that signs out gets no more."""
    if DEVICE_SESSION_KEY in session:
        Device.objects.filter(pk=session[DEVICE_SESSION_KEY]).delete()


def _revoke_access(person: Person) -> None:
    person.devices.all().delete()
    person.webhooks.all().delete()


def _address_confirmed(person: Person) -> None:
    Mail().switch_on(person)
    outbox.readdress(Mail.key, person=person)


def _export(person: Person) -> dict[str, Any]:
    """Endpoints, keys and links are left out: each would let a reader of the file act."""
    unwanted = Preferences.of(person).unwanted_kinds
    sent = (
        {
            "at": notice.created_at,
            "table": notice.topic_title,
            "title": notice.title,
            "line": notice.line,
            "deliveries": [
                {"channel": each.channel, "status": each.status, "at": each.finished_at}
                for each in notice.deliveries.all()
            ],
        }
        for notice in map(Notice.translate, download.each(history.of(person)))
    )
    return {
        "nudges": {
            "switched_off": {each.key: unwanted.get(each.key, []) for each in registry.choosable()},
            "devices": list(person.devices.values("label", "created_at")),
            "muted_tables": list(person.mutes.values_list("topic", flat=True)),
            "group_chats": list(person.webhooks.values("topic", "service")),
            "history": sent,
        }
    }


PERSON_HOOKS = PersonHooks(
    merge=_merge,
    merge_record=_merge_record,
    erase=_erase,
    revoke_access=_revoke_access,
    address_confirmed=_address_confirmed,
    availability_changed=lambda person: outbox.reconsider(person=person),
    signing_out=_signing_out,
    export=_export,
)
