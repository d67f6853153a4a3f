"""Normal CPUs that each give up one thing, to measure whether that thing pays."""

from functools import partial
from random import Random

from msgspec.structs import replace

from games.rulesets.base import Memory, Move, Situation
from games.rulesets.cpu.cast import Traits
from games.rulesets.cpu.levels import Level
from games.rulesets.landlords.cpu.mind import SKILLS, Skill
from games.rulesets.landlords.cpu.thinking import think
from games.rulesets.landlords.legal import legal
from games.rulesets.landlords.state import State
from games.rulesets.landlords.view import view


class Abstainer:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.memory: Memory = {}
        self.random: Random | None = None

    def __call__(self, state: State, seat: int) -> Move:
        seen = view(state, seat)
        self.random = self.random or Random(f"{seen.owners}")
        seed, traits = self.random.getrandbits(63), Traits(0, 0, 0)
        moves = legal(state, seat)
        situation = Situation(seat, seen, None, moves, traits, Level.NORMAL, seed, self.memory)
        thought = think(situation, self.skill)
        self.memory = thought.memory
        assert thought.move is not None
        return thought.move


YARDSTICKS = {
    "never_buys": partial(Abstainer, replace(SKILLS[Level.NORMAL], buys=False)),
    "never_lobbies": partial(Abstainer, replace(SKILLS[Level.NORMAL], lobbies=False)),
}
