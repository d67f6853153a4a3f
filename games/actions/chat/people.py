"""What becomes of someone's messages and reports when they sign in, leave or ask for a copy."""

from typing import Any

from django.db.models import F

from accounts import download
from accounts.models import Person
from games.actions import broadcast
from games.actions.chat.lines import words_of
from games.actions.chat.reading import mark_read
from games.models import Bookmark, Intervention


def merge(guest: Person, person: Person) -> None:
    guest.chat_messages.update(person=person)
    guest.reports_made.update(reporter=person)
    guest.reports.update(accused=person)
    Intervention._base_manager.filter(person=guest).update(person=person)


def merge_bookmarks(guest: Person, person: Person) -> None:
    for mark in Bookmark.objects.filter(person=guest):
        mark_read(mark.table_id, person.pk, mark.number)


def erase(person: Person) -> None:
    """Their messages, and the reports about them, go with their row."""
    person.reports_made.update(note="")
    Intervention._base_manager.filter(person=person).update(detail="")
    for table_id in person.chat_messages.order_by().values_list("table", flat=True).distinct():
        broadcast.chat_changed(table_id)


def export(person: Person) -> dict[str, Any]:
    messages = person.chat_messages.annotate(title=F("table__title"))
    return {
        "messages": (
            {
                "table": message.title,
                "at": message.at,
                "text": words_of(message, person.name),
                "hidden": message.is_hidden,
            }
            for message in download.each(messages.order_by("pk"))
        ),
        "reports": download.each(
            person.reports_made.values("at", "accused_name", "ground", "note")
        ),
        "moderation": download.each(person.interventions.values("at", "act", "reason", "detail")),
    }
