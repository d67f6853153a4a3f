"""Who is looking at what. Looking may delay a nudge, and never cancels it."""

import time
from functools import lru_cache

from django.core.cache import cache
from django.utils import timezone

from notifications.models import Notice

LOOK_SECONDS = 45
REPEAT_SECONDS = 10


def note_looking(person_id: int, topic: str) -> None:
    """Call about every 20 seconds while a page is visible."""
    _note_once(person_id, topic, time.time() // REPEAT_SECONDS)


@lru_cache(maxsize=4096)
def _note_once(person_id: int, topic: str, period: float) -> None:
    """A turn is several taps, and each would otherwise be a trip to Redis under the lock."""
    cache.set(_key(person_id, topic), True, LOOK_SECONDS)


def is_looking(person_id: int, topic: str) -> bool:
    return cache.has_key(_key(person_id, topic))


def note_opened(person_id: int, topic: str) -> None:
    """A real visit: news needs no telling now, and a notification needs no email after it."""
    now = timezone.now()
    notices = Notice.objects.still_true(now).filter(person_id=person_id, topic=topic)
    notices.update_each(visited_at=now)


def _key(person_id: int, topic: str) -> str:
    return f"looking:{person_id}:{topic}"
