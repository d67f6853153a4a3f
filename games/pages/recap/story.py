"""What a finished game adds up to. It is read from the public's view, and holds no names."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.core.cache import cache
from msgspec import Struct

from games.actions import history
from games.models import Table
from games.models.sql import seats_at
from games.pages.recap.highlight import Highlight
from games.pages.recap.past import PastContexts
from games.pages.registry import GAME_PAGES
from games.pages.table_info import TableInfo
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.table.facts import undone_after
from games.table.view import Seen, seen

TURNING_POINTS = 5
GIST_SENTENCES = 2
CACHE_FORMAT = 2
"""A recap is cached as a pickle, so raise this when its classes or what they hold change."""
KEPT_SECONDS = 90 * 24 * 3600


class Step(Struct, frozen=True):
    """How things stood after a move."""

    move: int
    round: int
    """The one in which the move was made. The deal is round 0."""
    scores: Sequence[int]
    still_in: Sequence[int]


class TurningPoint(Struct, frozen=True):
    move: int
    round: int
    title: Phrase
    story: Sequence[Phrase]


class Recap(Struct, frozen=True):
    rounds: list[Step]
    """The last step of each."""
    turning_points: list[TurningPoint]
    highlights: Sequence[Highlight]


def recap_of(table: TableInfo) -> Recap:
    key = f"recap:{CACHE_FORMAT}:{table.id}:{table.version}"
    recap: Recap | None = cache.get(key)
    if recap is None:
        recap = _read(Table.objects.get(pk=table.id))
        cache.set(key, recap, KEPT_SECONDS)
    return recap


def _read(table: Table) -> Recap:
    seats = seats_at(table)
    game, past = GAME_PAGES[table.game], PastContexts(table, seats)
    steps: list[Step] = []
    moves: dict[int, Seen] = {}
    current_round = 0
    for number, entry, engine in history.walk(table, len(seats), 1, table.version):
        if (back_to := undone_after(entry.facts)) is not None:
            steps = [step for step in steps if step.move <= back_to]
            moves = {step.move: moves[step.move] for step in steps}
            current_round = engine.ruleset.progress(engine.game)[0]
        context = past.context(engine)
        steps.append(
            Step(number, current_round, game.final_scores(context)[1], context.view.still_in)
        )
        moves[number] = seen(engine.ruleset, entry, None)
        current_round = engine.ruleset.progress(engine.game)[0]
    rounds = {step.move: step.round for step in steps}
    points = [
        TurningPoint(moment.move, rounds[moment.move], moment.title, [moment.story])
        for moment in game.turning_points(moves)
    ] or [
        TurningPoint(step.move, step.round, title, gist(moves[step.move].story, title))
        for step, title in turning_points(steps, context.view.winners)
    ]
    return Recap([*{step.round: step for step in steps}.values()], points, game.highlights(moves))


def turning_points(steps: Sequence[Step], winners: Sequence[int]) -> list[tuple[Step, Phrase]]:
    """The lead that lasted, the biggest swing, who went out, and more swings, one to a move."""
    swings = _swings(steps)
    chosen: dict[int, tuple[Step, Phrase]] = {}
    for step, title in (*_lasting_lead(steps, winners), *swings[:1], *_exits(steps), *swings[1:]):
        if len(chosen) < TURNING_POINTS:
            chosen.setdefault(step.move, (step, title))
    return [chosen[move] for move in sorted(chosen)]


def gist(story: Sequence[Phrase], title: Phrase) -> list[Phrase]:
    """Of a long move, the sentences about whoever the title names, with the largest figures."""
    named = {value for value in _values(title) if isinstance(value, Who)}

    def weight(index: int) -> tuple[bool, int]:
        values = [*_values(story[index])]
        figures = [value for value in values if isinstance(value, int)]
        return not named.isdisjoint(values), max(figures, default=0)

    weightiest = sorted(range(len(story)), key=weight, reverse=True)[:GIST_SENTENCES]
    return [story[index] for index in sorted(weightiest)]


def _values(value: Value) -> Iterator[Value]:
    if isinstance(value, str | int | Who):
        yield value
    else:
        for part in value.values.values() if isinstance(value, Phrase) else value:
            yield from _values(part)


def _lasting_lead(steps: Sequence[Step], winners: Sequence[int]) -> list[tuple[Step, Phrase]]:
    winner, taken = winners[0], None
    for step in reversed(steps):
        if any(step.scores[it] >= step.scores[winner] for it in step.still_in if it != winner):
            break
        taken = step
    title = _("{name} takes the lead for good", name=Who(winner))
    return [(taken, title)] if taken and taken is not steps[0] else []


def _exits(steps: Sequence[Step]) -> Iterator[tuple[Step, Phrase]]:
    """The last first, as it matters most."""
    for after, before in pairwise(reversed(steps)):
        if gone := [Who(seat) for seat in before.still_in if seat not in after.still_in]:
            yield after, _("The end for {names}", names=gone)


def _swings(steps: Sequence[Step]) -> list[tuple[Step, Phrase]]:
    """In each round, the move that most changed the gap between two scores. Biggest first."""
    by_round: dict[int, tuple[int, Step, Phrase]] = {}
    for before, after in pairwise(steps):
        changes = {seat: after.scores[seat] - before.scores[seat] for seat in after.still_in}
        swing = max(changes.values()) - min(changes.values())
        best = by_round[after.round][0] if after.round in by_round else 0
        if swing > best and before.still_in == after.still_in:
            seat, change = max(changes.items(), key=lambda it: (abs(it[1]), it[1]))
            by_round[after.round] = swing, after, _swing_title(seat, change)
    return [
        (step, title) for _swing, step, title in sorted(by_round.values(), key=lambda it: -it[0])
    ]


def _swing_title(seat: int, change: int) -> Phrase:
    if change > 0:
        return _("{name} gains {amount}", name=Who(seat), amount=change)
    return _("{name} loses {amount}", name=Who(seat), amount=-change)
