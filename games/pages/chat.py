"""The chat as the lobby, the table's page and its own page all show it."""

from typing import Any

from games.actions.access import TableAccess
from games.actions.chat import reading
from games.actions.chat.lines import REACTIONS
from games.actions.chat.writing import MESSAGE_LIMIT
from games.models import Message
from games.translating import spoken


def closed(access: TableAccess, person_id: int) -> dict[str, Any]:
    """What shows while the chat is shut: how much is unread, and a moderator's latest word."""
    unread = reading.unread(access, person_id)
    rulings = [line for line in unread if line.kind == Message.Kind.MODERATOR]
    return _panel(access, person_id) | {
        "unread": len(unread),
        "newest": unread[0] if unread else None,
        "ruling": rulings[0] if rulings else None,
    }


def listed(access: TableAccess, person_id: int, before: int | None = None) -> dict[str, Any]:
    return _panel(access, person_id) | {"page": reading.latest(access, person_id, before)}


def opened(access: TableAccess, person_id: int, before: int | None = None) -> dict[str, Any]:
    """A page of messages. Like a visit to the table, seeing them counts as reading them."""
    shown = listed(access, person_id, before)
    if lines := shown["page"].lines:
        reading.mark_read(access.table.pk, person_id, lines[-1].number)
    return shown


def _panel(access: TableAccess, person_id: int) -> dict[str, Any]:
    return {
        "table_id": access.table.pk,
        "reader": person_id,
        "may_write": access.seat is not None,
        "limit": MESSAGE_LIMIT,
        "reactions": [(key, emoji, spoken(label)) for key, (emoji, label) in REACTIONS.items()],
    }
