"""A club's name, its invite link and its channel, which its organizers can change."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Person
from clubs.actions.access import as_member
from clubs.models import NAME_LIMIT, Club, Member, new_code
from games.actions import table_settings
from games.actions.chat.writing import typed
from games.errors import Invalid
from notifications import outbox, topics


def read_name(text: str) -> str:
    if name := typed(text, NAME_LIMIT, "name"):
        return name
    raise Invalid(_("Give the club a name."), "name")


def rename(club_id: UUID, organizer: Person, name: str) -> None:
    with as_member(club_id, organizer, organizer=True) as me:
        set_name(me.club, read_name(name))


def set_name(club: Club, name: str) -> None:
    outbox.rename(club.name, {club.topic: name})
    club.name = name
    club.save(update_fields=["name"])


def replace_invite(club_id: UUID, organizer: Person) -> Member:
    with as_member(club_id, organizer, organizer=True) as me:
        me.club.code = new_code()
        me.club.save(update_fields=["code"])
    return me


def connect_channel(club_id: UUID, organizer: Person, url: str) -> None:
    with as_member(club_id, organizer, organizer=True) as me:
        table_settings.CHANGES.hit(organizer.pk)
        address = typed(url, table_settings.ADDRESS_LIMIT, "webhook")
        try:
            topics.set_webhook(me.club.topic, address, organizer)
        except ValidationError as error:
            raise Invalid(" ".join(error.messages), "webhook") from error


def set_language(club_id: UUID, organizer: Person, code: str) -> None:
    with as_member(club_id, organizer, organizer=True) as me:
        topics.set_language(me.club.topic, code)


def disconnect_channel(club_id: UUID, organizer: Person) -> None:
    with as_member(club_id, organizer, organizer=True) as me:
        topics.remove_webhook(me.club.topic)
