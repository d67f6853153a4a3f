"""Who has a table open. It lives in the cache, and losing it loses nothing."""

from collections.abc import Sequence
from uuid import UUID

from django.core.cache import cache

from games.models import Seat

CONNECTED_SECONDS = 45


def note_connected(table_id: UUID, person_id: int) -> None:
    """An open socket repeats this well within CONNECTED_SECONDS."""
    cache.set(_key(table_id, person_id), True, CONNECTED_SECONDS)


def note_gone(table_id: UUID, person_id: int) -> None:
    cache.delete(_key(table_id, person_id))


def connected(table_id: UUID, seats: Sequence[Seat]) -> set[int]:
    found = cache.get_many([_key(table_id, seat.person_id) for seat in seats])
    return {seat.number for seat in seats if _key(table_id, seat.person_id) in found}


def _key(table_id: UUID, person_id: int | None) -> str:
    return f"connected:{table_id.hex}:{person_id}"
