"""Friends who look in now and then, at the product's own table logic on a simulated clock."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from games.rulesets.base import AnyRuleset, Move
from games.rulesets.chance import FastChance
from games.rulesets.orders import Step
from games.rulesets.rent_party import RENT_PARTY, moves
from games.rulesets.rent_party.orders.follow import follow
from games.rulesets.rent_party.orders.improving import improve
from games.rulesets.rent_party.rules import Rules
from games.table import alarms, play
from games.table.engine import How, TableEngine
from games.table.facts import Struck
from games.table.state import TableState
from games.table.terms import Terms

FIRST_DAY = datetime(2027, 3, 1, tzinfo=UTC)
TWICE_A_DAY = ((8, 15.5), (15.5, 23))
ONCE_A_DAY = ((8, 23),)
STAY = timedelta(seconds=30)
"""How long a visitor watches after arriving or moving."""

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


class VisitedTable:
    def __init__(
        self, ruleset: AnyRuleset, rules: object, players: int, windows: Windows, seed: int
    ) -> None:
        random = Random(seed)
        self.start = FIRST_DAY + timedelta(hours=random.uniform(8, 23))
        habits = [visits(seat, windows, Random(random.random())) for seat in range(players)]
        self.visits = (visit for visit in heapq.merge(*habits) if visit[0] > self.start)
        self.leaves_at = dict.fromkeys(range(players), self.start)
        self.nudged: set[tuple[int, object]] = set()
        self.engine = TableEngine(
            ruleset,
            Terms(turn_hours=24),
            TableState.blank(players),
            ruleset.blank(rules, players),
            chance=FastChance(seed),
            now=self.start,
            disconnected=self.disconnected,
        )
        play.start(self.engine)

    def disconnected(self) -> list[int]:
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
        for seat in set() if engine.over else set(engine.still_in).difference(self.disconnected()):
            if move := self.choice(seat):
                ask = engine.asks.get(seat)
                play.move(engine, seat, move, play.decision_id(ask) if ask else None)
                self.leaves_at[seat] = engine.now + STAY
                return True
        return False

    def choice(self, seat: int) -> Move | None:
        """The next move of someone who is at the table, if they have one to make."""
        raise NotImplementedError

    def note_nudges(self) -> None:
        from games.actions.nudges.duties import duties  # It needs Django set up.

        for duty, stage in duties(self.engine).items():
            if (nudge := (duty.seat, (stage.identity, stage.started))) not in self.nudged:
                self.nudged.add(nudge)
                self.called(duty.seat)

    def called(self, seat: int) -> None:
        """The seat has just been nudged."""


class Game(VisitedTable):
    """Everyone decides as Full orders would, so that the plans differ only in who taps."""

    def __init__(self, rules: Rules, plan: str, players: int, windows: Windows, seed: int) -> None:
        super().__init__(RENT_PARTY, rules, players, windows, seed)
        plans = RENT_PARTY.order_book.under(rules).plans
        self.taste = plans["full_orders"].orders
        for seat in range(players):
            play.give_orders(self.engine, seat, plans[plan].orders, visiting=False)

    def choice(self, seat: int) -> Move | None:
        game = self.engine.game
        view = RENT_PARTY.view(game, seat)
        if seat not in view.waiting:
            step = improve(self.taste, view, seat)
            return step.move if step else None
        if isinstance(ordered := follow(self.taste, None, view, seat), Step):
            return ordered.move
        can_buy = moves.Buy() in RENT_PARTY.legal(game, seat)
        return moves.Buy() if can_buy else RENT_PARTY.safe_move(game, seat)
