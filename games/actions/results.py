"""Noting each seat's figures as a game ends, so that a profile reads no game to find its best."""

import logging
from collections.abc import Iterable, Sequence
from itertools import chain

import msgspec

from games.actions import history
from games.models import Result, Seat, Table
from games.models.seat import Outcome
from games.rulesets.base import AnyRuleset
from games.table import stand_ins
from games.table.engine import Entry, TableEngine
from games.table.facts import undone_after
from games.table.standings import standings
from games.table.view import view

logger = logging.getLogger(__name__)


def note(table: Table, seats: Sequence[Seat], engine: TableEngine) -> None:
    """Runs under the table's lock. `engine.entries` are the end of the log, not yet stored."""
    stored = table.version - len(engine.entries)
    log = chain(history.entries(table, 0, stored), enumerate(engine.entries, stored + 1))
    try:
        rents = _rents(engine.ruleset, log)
    except msgspec.MsgspecError:
        # A damaged event must not keep a game from ending.
        logger.warning("The log of table %s cannot be read for its rents.", table.pk)
        rents = []
    every_score = engine.ruleset.scores(engine.game)
    scores = {seat: every_score[seat] for seat in engine.still_in}
    placed = places(seats, engine)
    results = [Result(seat=seat, place=placed[seat.number]) for seat in seats]
    for result in results:
        number = result.seat.number
        if stand_ins.mostly_played(engine, number) or result.seat.outcome == Outcome.FORFEITED:
            continue
        result.score = scores.get(number, 0)
        if result.seat.outcome == Outcome.WON:
            others = [score for seat, score in scores.items() if seat != number]
            result.margin = result.score - max(others, default=result.score)
        since = result.seat.held_since
        own = ((amount, move) for move, seat, amount in rents if seat == number and move >= since)
        result.rent, result.rent_move = max(own, default=(0, 0))
    Result.objects.bulk_create(results)


def places(seats: Sequence[Seat], engine: TableEngine) -> list[int]:
    """By seat, in a finished game. Those who forfeited share the last, whatever they scored."""
    forfeited = {seat.number for seat in seats if seat.outcome == Outcome.FORFEITED}
    rows = sorted(standings(engine.ruleset, view(engine, None)), key=lambda row: row.seat)
    keys = [(1, 0) if row.seat in forfeited else (0, row.place) for row in rows]
    return [1 + sum(other < key for other in keys) for key in keys]


def _rents(ruleset: AnyRuleset, log: Iterable[tuple[int, Entry]]) -> list[tuple[int, int, int]]:
    """The move, the seat and the amount of each that stands."""
    rents: list[tuple[int, int, int]] = []
    for move, entry in log:
        if (back_to := undone_after(entry.facts)) is not None:
            rents = [rent for rent in rents if rent[0] <= back_to]
        rents += [(move, *rent) for fact in entry.facts if (rent := ruleset.rent_collected(fact))]
    return rents
