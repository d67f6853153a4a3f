"""One CPU for the length of one thought."""

from functools import cached_property
from random import Random

from games.rulesets.base import Move, Situation, Thought
from games.rulesets.cpu.talk import Occasion, remark
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.cpu.forecast import Outlook
from games.rulesets.rent_party.cpu.skill import SKILLS, SKILLS_WITH_TABS
from games.rulesets.rent_party.view import View

MOOD_ROUNDS = 10
QUIET_ROUNDS = 5


class Mind:
    def __init__(self, situation: Situation[View]) -> None:
        self.seat, self.view, self.legal = situation.seat, situation.view, situation.legal
        self.seed = situation.seed
        self.skill = (SKILLS_WITH_TABS if self.view.rules.tabs else SKILLS)[situation.level]
        self.memory = {"quirk": situation.seed % 1_000_000, **situation.memory}
        self.cash = self.view.cash[self.seat]
        traits, temper = situation.traits, self.skill.temper
        self.daring = traits.daring * temper
        self.appetite = traits.appetite * temper
        self.dealing = traits.dealing * temper

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.view, self.skill)

    @cached_property
    def fortunes(self) -> dict[int, float]:
        """As things stand."""
        return self.outlook.fortunes({})

    def whim(self, space: int) -> float:
        """How many bucks it misjudges a deed by. A whim lasts, so asking again doesn't help."""
        if not self.skill.blur:
            return 0
        mood = Random(f"{self.memory['quirk']} {space} {self.view.round // MOOD_ROUNDS}")
        return SPACES[space].price * self.skill.blur * mood.uniform(-1, 1)

    def play(self, move: Move | None) -> Thought:
        return Thought(move, self.memory)

    def exclaim(self, move: Move, occasion: Occasion) -> Thought:
        """Play, and tell the table how it feels unless it has done so lately."""
        if self.view.round < self.memory.get("quiet_until", 0):
            return self.play(move)
        self.memory["quiet_until"] = self.view.round + QUIET_ROUNDS
        return Thought(move, self.memory, remark(occasion, Random(self.seed)))

    def tell(
        self, move: Move, occasion: Occasion, to: int, reason: str = "", deed: int | None = None
    ) -> Thought:
        """Play, with a word for the other party to a trade."""
        values = {} if deed is None else {"deed": deed}
        return Thought(move, self.memory, remark(occasion, Random(self.seed), to, reason, **values))
