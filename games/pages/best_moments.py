"""The high points of someone's finished games."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Seat
from games.models.seat import Outcome
from games.rulesets.registry import RULESETS
from games.translating import spoken

_FIGURES = ("score", "margin", "rent", "rent_move")


class BestMoment(NamedTuple):
    name: str
    figure: int
    game: str
    at: datetime
    url: str


class _Game(NamedTuple):
    table_id: UUID
    key: str
    ended_at: datetime
    outcome: str
    score: int
    margin: int
    rent: int
    rent_move: int

    def moment(self, name: str, figure: int, *, move: int = 0) -> BestMoment:
        url = reverse("table", args=[self.table_id]) + (f"replay/{move}/" if move else "")
        return BestMoment(name, figure, spoken(RULESETS[self.key].title), self.ended_at, url)


def best_moments(seats: QuerySet[Seat]) -> list[BestMoment]:
    """Takes one person's seats at finished games. Of equals, the earliest counts."""
    rows = seats.order_by("table__changed_at").values_list(
        *("table", "table__game", "table__changed_at", "outcome"),
        *(Coalesce(f"result__{name}", 0) for name in _FIGURES),
    )
    games = [_Game(*row) for row in rows]
    moments = [*_longest_run(games)]
    for key in RULESETS:
        if played := [game for game in games if game.key == key]:
            moments += _records(played)
    return [moment for moment in moments if moment.figure > 0]


def _longest_run(games: Sequence[_Game]) -> Iterator[BestMoment]:
    runs = groupby(games, lambda game: game.outcome == Outcome.WON)
    longest = max((list(run) for is_won, run in runs if is_won), key=len, default=[])
    if len(longest) > 1:
        yield longest[-1].moment(_("Most wins in a row"), len(longest))


def _records(games: Sequence[_Game]) -> Iterator[BestMoment]:
    best = max(games, key=lambda game: game.score)
    yield best.moment(_("Best final score"), best.score)
    best = max(games, key=lambda game: game.margin)
    yield best.moment(_("Biggest winning margin"), best.margin)
    best = max(games, key=lambda game: game.rent)
    yield best.moment(_("Biggest rent collected"), best.rent, move=best.rent_move)
