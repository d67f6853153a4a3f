"""A real game among friends, in which a CPU's judgment chooses everybody's moves."""

from collections.abc import Callable
from typing import Any

from games.actions.locking import lock_table
from games.rulesets.base import Memory
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import situation
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.proposals import propose
from games.rulesets.rent_party.moves import Roll
from games.table import play
from games.table.engine import TableEngine
from games.table.view import view
from tests.recap.played import Played
from tests.support.people import make_person

FRIENDS = ["Ada", "Bo", "Priya", "Kwabena", "Zoë", "Mateo"]
MOST_MOVES = 5000


class SampleGame(Played):
    def __init__(self, players: int, **room: Any) -> None:
        people = [make_person(name) for name in FRIENDS[:players]]
        super().__init__(people, seed="evening", title="Sunday cousins", **room)  # type: ignore[no-untyped-call]
        self.memories: list[Memory] = [{} for _ in people]

    def play_until(self, wanted: Callable[[TableEngine], object]) -> int:
        """Gives a seat that then has to move, or else a winner's."""
        with lock_table(self.id) as locked:
            engine = locked.engine
            while not wanted(engine):
                assert not engine.over, "The game ended first."
                assert len(engine.entries) < MOST_MOVES, "The game never got there."
                offers = engine.ruleset.proposals(engine.game)
                self._think(engine, offers[0].to if offers else next(iter(engine.asks)))
        return next(iter(engine.asks or view(engine, None).winners))

    def _think(self, engine: TableEngine, seat: int) -> None:
        whim, memory = self.random.getrandbits(32), self.memories[seat]
        known = situation(engine.ruleset, engine.game, seat, "fenn", Level.NORMAL, whim, memory)
        # A CPU trades at the end of its turn, which the table plays by itself for a person.
        is_rolling = known.ask is not None and Roll() in known.legal
        thought = (is_rolling and propose(Mind(known))) or engine.ruleset.think(known)
        assert thought.move is not None
        self.memories[seat] = thought.memory
        play.move(engine, seat, thought.move, play.decision_id(known.ask) if known.ask else None)


def may(engine: TableEngine, name: str) -> bool:
    """Whether the first seat that is asked can make a move of that name."""
    moves = (move for seat in list(engine.asks)[:1] for move in play.legal(engine, seat))
    return any(move.__struct_config__.tag == name for move in moves)


def is_busy(engine: TableEngine) -> bool:
    """Houses stand on the board, and someone is about to roll."""
    return sum(engine.game.houses) >= 10 and may(engine, "roll") and not engine.game.offers
