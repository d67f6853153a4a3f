"""A move being played out: the one place where facts meet the state."""

from games.rulesets.base import Fact
from games.rulesets.chance import Chance
from games.rulesets.landlords.facts import GameFact, Paid
from games.rulesets.landlords.facts.rounds import Reason
from games.rulesets.landlords.state import Party, State


class Play:
    def __init__(self, state: State) -> None:
        self.state = state
        self.facts: list[Fact] = []

    def emit(self, fact: GameFact) -> None:
        fact.apply(self.state)
        self.facts.append(fact)

    def pay(self, payer: Party, payee: Party, amount: int, reason: Reason) -> None:
        if amount:
            self.emit(Paid(payer, payee, amount, reason))


class LuckyPlay(Play):
    """One in which cards may be shuffled or picked."""

    def __init__(self, state: State, chance: Chance) -> None:
        super().__init__(state)
        self.chance = chance
