"""Friends who look in now and then at a game of Landlords."""

from random import Random

from benchmarks.support.visitors import VisitedTable, Windows
from games.rulesets.base import Move
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords.rules import Rules
from games.rulesets.simulation import entrant


class LandlordsGame(VisitedTable):
    """Everyone makes every move by hand, and chooses as a Normal CPU would."""

    def __init__(self, rules: Rules, players: int, windows: Windows, seed: int) -> None:
        super().__init__(LANDLORDS, rules, players, windows, seed)
        random = Random(f"players {seed}")
        self.players = [entrant(LANDLORDS, "normal")(random) for _seat in range(players)]

    def choice(self, seat: int) -> Move | None:
        game = self.engine.game
        return self.players[seat](game, seat) if seat in LANDLORDS.awaited(game) else None
