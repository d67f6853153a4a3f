"""A table as it stood at any move.

Walking the log leaves a keyframe in the cache every so often, and a later look starts from the
nearest. Events never change, so a keyframe is never stale.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache import cache

from games.actions.rebuild import BrokenLog
from games.models import Table
from games.rulesets.chance import FastChance
from games.table import codec
from games.table.engine import Entry, How, TableEngine, apply_facts
from games.table.state import TableState

KEYFRAME_EVERY = 50
KEYFRAME_SECONDS = 7 * 24 * 3600
_NEVER_DRAWN = FastChance(0)


def entries(
    table: Table, after: int, until: int, *, newest_first: bool = False
) -> Iterator[tuple[int, Entry]]:
    """Unfiltered, and with no model made for each row."""
    ruleset = table.ruleset
    rows = table.events.filter(number__gt=after, number__lte=until)
    rows = rows.reverse() if newest_first else rows
    for number, at, seat, how, facts in rows.values_list("number", "at", "seat", "how", "facts"):
        yield number, Entry(at, seat, How(how), codec.decode_facts(ruleset, facts))


def walk(
    table: Table, seats: int, first: int, last: int
) -> Iterator[tuple[int, Entry, TableEngine]]:
    """Each move from `first` to `last`, with an engine to read before asking for the next."""
    ruleset, terms = table.ruleset, table.terms
    reached, (state, game) = _keyframe_before(table, seats, first)
    keyframes = {}
    for number, entry in entries(table, reached, last):
        if number != reached + 1:
            break
        with applying(f"event {number}"):
            apply_facts(ruleset, state, game, entry.facts)
        reached = number
        if number % KEYFRAME_EVERY == 0:
            keyframes[_key(table, number)] = codec.encode((state, game))
        if number >= first:
            yield (
                number,
                entry,
                TableEngine(ruleset, terms, state, game, chance=_NEVER_DRAWN, now=entry.at),
            )
    if keyframes:
        cache.set_many(keyframes, KEYFRAME_SECONDS)
    if reached != last:
        raise BrokenLog(f"event {reached + 1} is missing")


def engine_at(table: Table, seats: int, move: int) -> TableEngine:
    [(_number, _entry, engine)] = walk(table, seats, move, move)
    return engine


@contextmanager
def applying(event: str) -> Iterator[None]:
    try:
        yield
    except (AssertionError, LookupError, ValueError) as error:
        raise BrokenLog(f"{event} does not follow from those before it") from error


def _keyframe_before(table: Table, seats: int, move: int) -> tuple[int, tuple[TableState, Any]]:
    earlier = range(KEYFRAME_EVERY, move, KEYFRAME_EVERY)[::-1]
    for numbers in earlier[:1], earlier[1:]:
        keys = {_key(table, number): number for number in numbers}
        if keys and (found := cache.get_many(keys)):
            key = max(found, key=keys.__getitem__)
            return keys[key], codec.decode_snapshot(table.ruleset, found[key])
    return 0, table.blank_state(seats)


def _key(table: Table, number: int) -> str:
    return f"keyframe:{codec.FORMAT}:{table.pk}:{number}"
