"""How many days a Quick game takes among friends who look in now and then, under each plan.

It plays the product's own table logic on a simulated clock, and redraws docs/pace.svg.
"""

import heapq
import os
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import django
from tqdm import tqdm

from benchmarks._pace_chart import chart
from benchmarks.support import report
from games.rulesets.base import Move
from games.rulesets.chance import FastChance
from games.rulesets.orders import Step
from games.rulesets.rent_party import RENT_PARTY, moves
from games.rulesets.rent_party.orders.follow import follow
from games.rulesets.rent_party.orders.improving import improve
from games.rulesets.rent_party.orders.sheet import PLANS
from games.table import alarms, play
from games.table.engine import How, TableEngine
from games.table.facts import Struck
from games.table.state import TableState
from games.table.terms import Terms

CHART = Path(__file__).parent.parent / "docs" / "pace.svg"
GAMES = 200
FIRST_DAY = datetime(2027, 3, 1, tzinfo=UTC)
TWICE_A_DAY = ((8, 15.5), (15.5, 23))
ONCE_A_DAY = ((8, 23),)
STAY = timedelta(seconds=30)
"""How long a visitor watches after arriving or moving."""
SETTINGS = {
    "four_players": (4, TWICE_A_DAY),
    "two_players": (2, TWICE_A_DAY),
    "six_players": (6, TWICE_A_DAY),
    "one_visit_a_day": (4, ONCE_A_DAY),
}
TASTE = PLANS["full_orders"].orders
"""Everyone decides as Full orders would, so that the plans differ only in who taps."""

Windows = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Outcome:
    days: float
    nudges: int
    strikes: int
    by_hand: int
    decisions: int


def visits(seat: int, windows: Windows, random: Random) -> Iterator[tuple[datetime, int]]:
    habits = [random.uniform(*window) for window in windows]
    for day in count():
        for hour in sorted(habit + random.uniform(-1, 1) for habit in habits):
            yield FIRST_DAY + timedelta(days=day, hours=hour), seat


class Game:
    def __init__(self, plan: str, players: int, windows: Windows, seed: int) -> None:
        random = Random(seed)
        self.start = FIRST_DAY + timedelta(hours=random.uniform(8, 23))
        habits = [visits(seat, windows, Random(random.random())) for seat in range(players)]
        self.visits = (visit for visit in heapq.merge(*habits) if visit[0] > self.start)
        self.leaves_at = dict.fromkeys(range(players), self.start)
        self.nudged: set[tuple[int, object]] = set()
        self.engine = TableEngine(
            RENT_PARTY,
            Terms(turn_hours=24),
            TableState.blank(players),
            RENT_PARTY.blank(RENT_PARTY.choose_rules("quick", {}, True), players),
            chance=FastChance(seed),
            now=self.start,
            away=self.away,
        )
        play.start(self.engine)
        for seat in range(players):
            play.give_orders(self.engine, seat, PLANS[plan].orders, visiting=False)

    def away(self) -> list[int]:
        return [seat for seat, until in self.leaves_at.items() if until <= self.engine.now]

    def run(self) -> Outcome:
        engine = self.engine
        arrival, visitor = next(self.visits)
        while wake_at := alarms.wake_at(engine):
            self.note_nudges()
            engine.now = min(wake_at, arrival)
            alarms.run_due(engine)
            if engine.now == arrival:
                self.leaves_at[visitor] = engine.now + STAY
                play.visit(engine, visitor)
                arrival, visitor = next(self.visits)
            while self.someone_here_moves():
                pass
        made = Counter(entry.how for entry in engine.entries)
        return Outcome(
            days=(engine.now - self.start) / timedelta(days=1),
            nudges=len(self.nudged),
            strikes=sum(type(fact) is Struck for entry in engine.entries for fact in entry.facts),
            by_hand=made[How.HAND],
            decisions=made[How.HAND] + made[How.ORDER] + made[How.SAFE],
        )

    def someone_here_moves(self) -> bool:
        engine = self.engine
        for seat in set() if engine.over else set(engine.still_in).difference(self.away()):
            if move := self.choice(seat):
                ask = engine.asks.get(seat)
                play.move(engine, seat, move, play.decision_id(ask) if ask else None)
                self.leaves_at[seat] = engine.now + STAY
                return True
        return False

    def choice(self, seat: int) -> Move | None:
        game = self.engine.game
        view = RENT_PARTY.view(game, seat)
        if seat not in view.waiting:
            step = improve(TASTE, view, seat)
            return step.move if step else None
        if isinstance(ordered := follow(TASTE, None, view, seat), Step):
            return ordered.move
        can_buy = moves.Buy() in RENT_PARTY.legal(game, seat)
        return moves.Buy() if can_buy else RENT_PARTY.safe_move(game, seat)

    def note_nudges(self) -> None:
        from games.actions.nudges.duties import duties  # It needs Django set up.

        standing = duties(self.engine).items()
        self.nudged.update((duty.seat, (now.identity, now.started)) for duty, now in standing)


def measure(plan: str, players: int, windows: Windows, games: int) -> dict[str, float]:
    outcomes = [Game(plan, players, windows, seed).run() for seed in range(games)]
    days = [outcome.days for outcome in outcomes]
    deciles = statistics.quantiles(days, n=10)
    return {
        "median_days": round(statistics.median(days), 1),
        "p10_days": round(deciles[0], 1),
        "p90_days": round(deciles[-1], 1),
        "nudges_per_player": round(sum(one.nudges for one in outcomes) / games / players, 1),
        "strikes_per_game": round(sum(one.strikes for one in outcomes) / games, 2),
        "share_by_hand": round(
            sum(one.by_hand for one in outcomes) / sum(one.decisions for one in outcomes), 2
        ),
    }


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="any other number draws no chart")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")
    django.setup()
    results: dict[str, dict[str, Any]] = {setting: {} for setting in SETTINGS}
    for setting, plan in tqdm([(setting, plan) for setting in SETTINGS for plan in PLANS]):
        results[setting][plan] = measure(plan, *SETTINGS[setting], options.games)
    headline = results["four_players"]
    if options.games == GAMES:
        CHART.write_text(chart({PLANS[plan].title.render(): headline[plan] for plan in PLANS}))
    report.show({plan: headline[plan]["median_days"] for plan in PLANS} | results, options)


if __name__ == "__main__":
    main()
