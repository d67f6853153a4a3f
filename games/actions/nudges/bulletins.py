"""A game's big moments in a nudge: a market's call, its prices and the result."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain

from games.actions import history
from games.models import Table
from games.rulesets.base import Bulletin, Fact
from games.rulesets.phrase import Phrase
from games.table.engine import TableEngine
from games.table.facts import undone_after
from games.table.view import TableView, seen
from notifications.outbox import NEWS_LIFE

MOVES_READ = 400
"""Far more than lie between two markets."""
WAIT_FOR_NEXT_CALL = timedelta(minutes=5)
"""A person who moves sooner than this has not held up the next call, which has all the news."""


def for_seat(
    table: Table, engine: TableEngine, public: TableView, seat: int | None
) -> Bulletin | None:
    return engine.ruleset.bulletin(public.game, seat, _latest_facts(table, engine))


def prices_due_at(engine: TableEngine, *, waits_for_a_person: bool) -> datetime:
    """When a market's prices go out alone. While orders play on, that is not before they expire."""
    wait = WAIT_FOR_NEXT_CALL / engine.terms.speed if waits_for_a_person else NEWS_LIFE
    return engine.now + wait


def as_text(paragraphs: Sequence[Sequence[Phrase]]) -> Phrase:
    return _joined("\n\n", [_joined(" ", sentences) for sentences in paragraphs if sentences])


def _joined(gap: str, phrases: Sequence[Phrase]) -> Phrase:
    names = [f"part{place}" for place in range(len(phrases))]
    template = gap.join(f"{{{name}}}" for name in names)
    return Phrase(template, dict(zip(names, phrases, strict=True)))


def _latest_facts(table: Table, engine: TableEngine) -> Iterator[Fact]:
    """As the public saw them, newest first. Nothing is read until they are wanted."""
    unsaved = ((0, entry) for entry in reversed(engine.entries))
    saved = history.entries(table, table.version - MOVES_READ, table.version, newest_first=True)
    last_standing = table.version
    for number, entry in chain(unsaved, saved):
        if number <= last_standing:
            yield from reversed(seen(engine.ruleset, entry, None).facts)
            last_standing = undone_after(entry.facts) or last_standing
