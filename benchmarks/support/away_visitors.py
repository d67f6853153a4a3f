"""The same friends, of whom one is away for the first ten days, and does not look in."""

from datetime import timedelta

from benchmarks.support.visitors import Game, Windows
from games.rulesets.base import Move
from games.rulesets.cpu.seat import stand_in_situation
from games.rulesets.rent_party.rules import Rules
from games.table import cpus, orders, play
from games.table.engine import TableEngine

AWAY = timedelta(days=10)


def move_stand_in(engine: TableEngine) -> Move | None:
    """One move, if a stand-in has one, without the moment that it takes at a real table."""
    for seat in cpus.awaited(engine):
        if step := orders.for_stand_in(engine, seat):
            play.move_for_stand_in(engine, seat, step.move, step.cause)
            return step.move
        seed, memory = len(engine.entries), {"quirk": seat}
        known = stand_in_situation(engine.ruleset, engine.game, seat, seed, memory)
        move = engine.ruleset.think(known).move
        assert move is not None
        play.move_for_stand_in(engine, seat, move)
        return move
    return None


class GameWithOneAway(Game):
    def __init__(self, rules: Rules, plan: str, players: int, windows: Windows, seed: int) -> None:
        super().__init__(rules, plan, players, windows, seed)
        gone, back_at = seed % players, self.start + AWAY
        self.visits = ((at, seat) for at, seat in self.visits if seat != gone or at >= back_at)
        play.follow_away(self.engine, {gone: back_at})
        while move_stand_in(self.engine):
            pass

    def someone_here_moves(self) -> bool:
        return bool(move_stand_in(self.engine)) or super().someone_here_moves()
