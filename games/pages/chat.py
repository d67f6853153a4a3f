"""The chat as the lobby, the table's page and its own page all show it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.actions.access import TableAccess
from games.actions.chat import reading
from games.actions.chat.lines import REACTIONS
from games.actions.chat.writing import MESSAGE_LIMIT
from games.models import Message
from games.pages.table_info import SeatInfo
from games.translating import spoken


def closed(access: TableAccess, person_id: int) -> dict[str, Any]:
    """What shows while the chat is shut: how much is unread, and a moderator's latest word."""
    return _panel(access, person_id) | _summary(reading.unread(access, person_id))


def listed(access: TableAccess, person_id: int, before: int | None = None) -> dict[str, Any]:
    return _panel(access, person_id) | {"page": reading.latest(access, person_id, before)}


def opened(access: TableAccess, person_id: int, before: int | None = None) -> dict[str, Any]:
    """A page of messages. Like a visit to the table, seeing them counts as reading them."""
    shown = listed(access, person_id, before)
    if lines := shown["page"].lines:
        reading.mark_read(access.table.pk, person_id, lines[-1].number)
    return shown


def notices(table_id: UUID, unread: Sequence[reading.Line]) -> dict[str, str]:
    """The HTML of the badge, the ruling and the bubble, by the name of each part."""
    language, summary = get_language(), _summary(unread)
    return {
        "count": _notice("count", language, unread=summary["unread"]),
        "ruling": _notice("ruling", language, table_id=table_id, ruling=summary["ruling"]),
        "bubble": _notice("bubble", language, newest=summary["newest"]),
    }


def items(table_id: UUID, page: reading.Page, reader: int | None) -> dict[str, str]:
    """The HTML of each item in the list of messages, by its id, in order."""
    language, drawn = get_language(), {}
    if not page.lines:
        return {"said-nothing": _item("nothing", language)}
    if page.more:
        first = page.lines[0].number
        drawn[f"said-before-{first}"] = _item("earlier", language, table_id=table_id, number=first)
    for line in page.lines:
        # A line looks the same to everyone but its author.
        author = reader if line.author_id == reader else None
        html = _item("line", language, table_id=table_id, line=line, reader=author)
        drawn[f"said-{line.number}"] = html
    return drawn


@lru_cache(maxsize=1024)
def _notice(name: str, language: str, **values: object) -> str:
    return render_to_string(f"chat/_{name}.html", {"chat": values}).strip()


@lru_cache(maxsize=4096)
def _item(name: str, language: str, **values: object) -> str:
    """The time zone is no part of the key, because the page's script rewrites every time."""
    return render_to_string(f"chat/_{name}.html", values).strip()


def _summary(unread: Sequence[reading.Line]) -> dict[str, Any]:
    rulings = (line for line in unread if line.kind == Message.Kind.MODERATOR)
    return {
        "unread": len(unread),
        "newest": unread[0] if unread else None,
        "ruling": next(rulings, None),
    }


def _panel(access: TableAccess, person_id: int) -> dict[str, Any]:
    return {
        "table_id": access.table.pk,
        "reader": person_id,
        "may_write": access.seat is not None,
        "others": [
            SeatInfo.of(seat) for seat in access.seats if seat.person_id not in (None, person_id)
        ],
        "limit": MESSAGE_LIMIT,
        "reactions": [(key, emoji, spoken(label)) for key, (emoji, label) in REACTIONS.items()],
    }
