"""Where everything goes in the chart of scores by round. One unit is about a phone's pixel."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from games.pages.recap.story import Recap, Step

T = TypeVar("T")

WIDTH, HEIGHT = 320, 236
LEFT, RIGHT, TOP, BOTTOM = 44, 286, 34, 200
MOST_POINTS = 48
MOST_ROWS = 12
BADGE = 21
"""The room that a token or a numbered flag takes."""


@dataclass(frozen=True)
class Line:
    seat: int
    points: str
    end: tuple[float, float]
    token: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    scores: dict[int, float]
    """The height of each gridline, by its score."""
    rounds: dict[int, float]
    flags: list[tuple[float, float]]
    """For each turning point: where its round is, and where its number finds room."""
    rows: list[Step]
    """The chart as a table."""

    width, height, left, right, top, bottom = WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM


def chart(recap: Recap) -> Chart:
    steps, last = recap.rounds, recap.rounds[-1]
    highest = max(1, *(max(step.scores) for step in steps))
    lowest = min(0, *(min(step.scores) for step in steps))
    rise = _round_step(highest - lowest, 4)
    floor, ceiling = lowest // rise * rise, -(-highest // rise) * rise

    def x(round_number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * round_number / max(1, last.round), 1)

    def y(score: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (score - floor) / (ceiling - floor), 1)

    seats = range(len(last.scores))
    paths = [
        [
            (x(step.round), y(step.scores[seat]))
            for step in _thin(_while_in(steps, seat), MOST_POINTS)
        ]
        for seat in seats
    ]
    ends = [path[-1] for path in paths]
    gone = [seat for seat in seats if seat not in last.still_in]
    heights = _spread([ends[seat][1] for seat in last.still_in], TOP - 8, BOTTOM)
    places = _spread([ends[seat][0] for seat in gone], LEFT, RIGHT - 4)
    tokens = {
        **{seat: (RIGHT + BADGE, at) for seat, at in zip(last.still_in, heights, strict=True)},
        **{seat: (at, BOTTOM) for seat, at in zip(gone, places, strict=True)},
    }
    marked = [x(point.round) for point in recap.turning_points]
    return Chart(
        lines=[
            Line(seat, " ".join(f"{a},{b}" for a, b in path), ends[seat], tokens[seat])
            for seat, path in enumerate(paths)
        ],
        scores={score: y(score) for score in range(floor, ceiling + 1, rise)},
        rounds={at: x(at) for at in range(0, last.round + 1, _round_step(last.round, 6))},
        flags=list(zip(marked, _spread(marked, LEFT, RIGHT), strict=True)),
        rows=_thin(steps, MOST_ROWS),
    )


def _while_in(steps: Sequence[Step], seat: int) -> Sequence[Step]:
    """Up to the round in which the seat went out."""
    return steps[: sum(seat in step.still_in for step in steps) + 1]


def _thin(items: Sequence[T], most: int) -> list[T]:
    """Evenly spaced, with the first and the last."""
    return [*items[: -1 : _round_step(len(items) - 1, most - 1)], items[-1]]


def _round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(size for size in sizes if size * most >= span))


def _spread(wanted: Sequence[float], low: float, high: float) -> list[float]:
    """Moves badges along one axis until none covers another, a crowd evenly to both sides."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    # Less the room that the badges before it take, no place may be lower than the one before.
    bare = [wanted[index] - rank * BADGE for rank, index in enumerate(order)]
    placed = list(wanted)
    for rank, index in enumerate(order):
        middle = (max(bare[: rank + 1]) + min(bare[rank:])) / 2
        placed[index] = round(min(max(middle, low), high - (len(order) - 1) * BADGE)) + rank * BADGE
    return placed
