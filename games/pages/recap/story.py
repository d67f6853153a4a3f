"""What a finished game adds up to. It is read from the public's view, and holds no names."""

from collections.abc import Sequence

from django.core.cache import cache
from msgspec import Struct

from games.actions import history
from games.models import Table
from games.pages.recap.highlight import Highlight
from games.pages.registry import GAME_PAGES
from games.pages.table_info import TableInfo
from games.rulesets.phrase import Phrase
from games.table.facts import SeatTaken, undone_after
from games.table.leads import leader
from games.table.turning_points import turning_points
from games.table.view import Seen, seen

CACHE_FORMAT = 4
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
    hand_overs: list[tuple[int, int, int]]
    """The seat, move and round of each."""


def recap_of(table: TableInfo) -> Recap:
    key = f"recap:{CACHE_FORMAT}:{table.id}:{table.version}"
    recap: Recap | None = cache.get(key)
    if recap is None:
        recap = _read(Table.objects.get(pk=table.id))
        cache.set(key, recap, KEPT_SECONDS)
    return recap


def _read(table: Table) -> Recap:
    ruleset = table.ruleset
    steps: list[Step] = []
    moves: dict[int, Seen] = {}
    current_round = 0
    for number, entry, engine in history.walk(table, table.seats.count(), 1, table.version):
        if (back_to := undone_after(entry.facts)) is not None:
            steps = [step for step in steps if step.move <= back_to]
            moves = {step.move: moves[step.move] for step in steps}
            current_round = ruleset.progress(engine.game)[0]
        steps.append(Step(number, current_round, ruleset.scores(engine.game), engine.still_in))
        moves[number] = seen(ruleset, entry, None)
        current_round = ruleset.progress(engine.game)[0]
    round_of, rounds = (
        {step.move: step.round for step in steps},
        [*{it.round: it for it in steps}.values()],
    )
    leaders = {step.move: leader(step.scores, step.still_in) for step in rounds}
    points = [
        TurningPoint(move, round_of[move], point.title, point.story)
        for move, point, _fact in turning_points(ruleset, moves, leaders)
    ]
    hand_overs = [
        (fact.seat, number, round_of[number])
        for number, move in moves.items()
        for fact in move.facts
        if isinstance(fact, SeatTaken)
    ]
    return Recap(rounds, points, GAME_PAGES[table.game].highlights(moves), hand_overs)
