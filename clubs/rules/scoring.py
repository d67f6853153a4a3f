"""From placings to points, and from points to a season's standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

FOR_FINISHING = 10
FOR_BEATING_ALL = 60
"""Shared out among the opponents, so that a seat averages the same at a table of any size."""


def points(all_places: Sequence[int], seat: int, *, forfeited: bool, stood_in: bool) -> float:
    """A tie counts as half of a win over that opponent."""
    if forfeited:
        return 0
    place = all_places[seat]
    beaten = sum(other > place for other in all_places) + (all_places.count(place) - 1) / 2
    whole = FOR_FINISHING + FOR_BEATING_ALL * beaten / (len(all_places) - 1)
    return whole / 2 if stood_in else whole


class Score(NamedTuple):
    player: int
    round: int
    table: object
    points: float
    won: bool


@dataclass
class SeasonTotal:
    place: int = 1
    points: float = 0
    played: int = 0
    wins: int = 0
    opposition: float = 0
    """The average points of the opponents met."""


def standings(
    players: Iterable[int], scores: Iterable[Score], final_places: Mapping[int, int]
) -> dict[int, SeasonTotal]:
    """The final's players lead, in its order. Then points decide, then wins, then opposition."""
    rows = {player: SeasonTotal() for player in players}
    # Signing in can leave someone with two seats in a round, and the better one counts.
    best = {(one.player, one.round): one for one in sorted(scores, key=lambda one: one.points)}
    tables = defaultdict(list)
    for score in best.values():
        row = rows[score.player]
        row.points += score.points
        row.played += 1
        row.wins += score.won
        tables[score.table].append(score.player)
    met: dict[int, list[float]] = defaultdict(list)
    for table in tables.values():
        for player in table:
            met[player] += [rows[other].points for other in table if other != player]
    keys = {}
    for player, row in rows.items():
        row.opposition = round(fmean(met[player] or [0]), 2)
        in_final = (0, final_places[player]) if player in final_places else (1, 0)
        keys[player] = (*in_final, -row.points, -row.wins, -row.opposition)
    in_order = sorted(keys.values())
    for player, row in rows.items():
        row.place = 1 + in_order.index(keys[player])
    return rows
