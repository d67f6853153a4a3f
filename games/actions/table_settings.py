"""The group's Discord or Slack channel. Any player may set or remove it, and the table is told."""

from uuid import UUID

from django.core.exceptions import ValidationError

from accounts.models import Person
from accounts.throttle import Limit
from games.actions.chat.writing import announce, typed
from games.actions.locking import lock_table
from games.errors import Invalid
from notifications import topics

CHANGES = Limit("20/hour", "webhooks")
ADDRESS_LIMIT = 500


def set_webhook(table_id: UUID, person: Person, url: str, language: str = "") -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        CHANGES.hit(person.pk)
        try:
            webhook = topics.set_webhook(str(table_id), typed(url, ADDRESS_LIMIT), person, language)
        except ValidationError as error:
            raise Invalid(" ".join(error.messages)) from error
        locked.table.tells_group = True
        announce(table_id, "webhook_set", seat, service=webhook.service)


def set_language(table_id: UUID, person: Person, code: str) -> None:
    with lock_table(table_id) as locked:
        locked.seat_of(person)
        topics.set_language(str(table_id), code)


def remove_webhook(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        locked.table.tells_group = False
        if webhook := topics.webhook_for(str(table_id)):
            topics.remove_webhook(str(table_id))
            announce(table_id, "webhook_removed", seat, service=webhook.service)
