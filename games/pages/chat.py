"""The chat as the lobby, the table's page and its own page all show it."""

from typing import Any

from games.actions.access import Place
from games.actions.chat import reading
from games.actions.chat.lines import REACTIONS
from games.actions.chat.writing import MESSAGE_LIMIT
from games.models import Message
from games.words import spoken


def closed(place: Place, person_id: int) -> dict[str, Any]:
    """What shows while the chat is shut: how much is unread, and a moderator's latest word."""
    unread = reading.unread(place, person_id)
    rulings = [line for line in unread if line.message.kind == Message.Kind.MODERATOR]
    return _panel(place, person_id) | {
        "unread": len(unread),
        "newest": unread[0] if unread else None,
        "ruling": rulings[0] if rulings else None,
    }


def listed(place: Place, person_id: int, before: int | None = None) -> dict[str, Any]:
    return _panel(place, person_id) | {"page": reading.latest(place, person_id, before)}


def opened(place: Place, person_id: int, before: int | None = None) -> dict[str, Any]:
    """A page of messages. Like a visit to the table, seeing them counts as reading them."""
    shown = listed(place, person_id, before)
    if lines := shown["page"].lines:
        reading.mark_read(place.table.pk, person_id, lines[-1].number)
    return shown


def _panel(place: Place, person_id: int) -> dict[str, Any]:
    return {
        "table_id": place.table.pk,
        "reader": person_id,
        "may_write": place.seat is not None,
        "limit": MESSAGE_LIMIT,
        "reactions": [(key, emoji, spoken(label)) for key, (emoji, label) in REACTIONS.items()],
    }
