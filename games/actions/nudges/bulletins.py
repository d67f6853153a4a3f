"""A game's own words for a market's call, its prices and the result, as a nudge has them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.rulesets.phrase import Phrase, joined
from games.table.engine import TableEngine
from notifications.outbox import NEWS_LIFE

WAIT_FOR_NEXT_CALL = timedelta(minutes=5)
"""A person who moves sooner than this has not held up the next call, which has all the news."""


def prices_due_at(engine: TableEngine, *, waits_for_a_person: bool) -> datetime:
    """When a market's prices go out alone. While orders play on, that is not before they expire."""
    wait = WAIT_FOR_NEXT_CALL / engine.terms.speed if waits_for_a_person else NEWS_LIFE
    return engine.now + wait


def as_text(paragraphs: Sequence[Sequence[Phrase]]) -> Phrase:
    return joined([joined(sentences) for sentences in paragraphs if sentences], "\n\n")
