from msgspec.structs import replace

from games.actions import orders
from games.rulesets.rent_party.facts import Rolled
from games.rulesets.rent_party.orders.sheet import PLANS
from games.table import play
from tests.table.bench import Bench

MOVING, FULL = PLANS["keep_it_moving"].orders, PLANS["full_orders"].orders


def give(game, seat, base=FULL, **changes):
    """Orders at a stored table, as the API gives them."""
    return orders.give(game.id, game.people[seat], replace(base, **changes), visiting=False)


class Absent(Bench):
    """A pure table that nobody has open."""

    def __init__(self, seats=3, **more):
        super().__init__(seats, **more)
        self.disconnected = set(range(seats))

    def give(self, seat, base=FULL, **changes):
        play.give_orders(self.engine, seat, replace(base, **changes), visiting=False)

    def visit(self, seat):
        play.visit(self.engine, seat)

    def stand_still(self):
        """From now on every roll ends just passing by, where there is nothing to decide."""

        def dice():
            self.game.at[self.game.turn] = 0
            return 4, 6

        self.engine.chance.dice = dice

    def rolls(self, seat):
        return sum(fact.seat == seat for fact in self.facts(Rolled))
