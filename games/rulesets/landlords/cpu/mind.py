"""How a level and a character think, and what one thought has to go on."""

from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from games.rulesets.base import Memory, Move
from games.rulesets.cpu.cast import Traits
from games.rulesets.cpu.levels import Level
from games.rulesets.landlords.state import rivals
from games.rulesets.landlords.view import View


class Skill(Struct, frozen=True, kw_only=True):
    slips: float
    """How often it aims a card at random, or forgets to shop or to lobby."""
    spite: float = 0
    """How much it minds what its rivals gain."""
    plans_cash: bool = False
    """Knows that rent in hand early on is worth more than its face, since it buys property."""
    hunts_bargains: bool = False
    """Auctions a property that no rival could bid the full price for."""
    reads_rivals: bool = False
    """Works out what the others would spend, and keeps out of contests that it would lose."""
    buys: bool = True
    lobbies: bool = True


SKILLS = {
    Level.EASY: Skill(slips=0.45),
    Level.NORMAL: Skill(slips=0.12, spite=0.5),
    Level.HARD: Skill(slips=0.03, spite=1, plans_cash=True),
    Level.EXPERT: Skill(slips=0, spite=1, plans_cash=True, hunts_bargains=True, reads_rivals=True),
}


@dataclass(frozen=True)
class Mind:
    seat: int
    game: View
    legal: list[Move]
    skill: Skill
    traits: Traits
    random: Random
    memory: Memory
    swings: dict[int, int] = field(default_factory=dict)
    """What the policy on the table would do to each seat, once that has been worked out."""

    def slips(self) -> bool:
        return self.random.random() < self.skill.slips

    @property
    def rivals(self) -> list[int]:
        return rivals(self.game, self.seat)

    @property
    def envy(self) -> float:
        """What a rival's gain of 1 costs it."""
        return self.skill.spite / len(self.rivals)
