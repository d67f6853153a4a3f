"""A move being played out: the one place where facts meet the state."""

from collections.abc import Iterable

from msgspec import Struct

from games.rulesets.base import Fact
from games.rulesets.chance import Chance
from games.rulesets.rent_party.board import LOT_OF, LOTS
from games.rulesets.rent_party.facts import GameFact, Paid, SetCompleted, TabPaid
from games.rulesets.rent_party.state import Party, Reason, State


class Play(Struct, gc=False):
    state: State
    chance: Chance
    facts: list[Fact] = []

    def emit(self, fact: GameFact) -> None:
        fact.apply(self.state)
        self.facts.append(fact)

    def pay(
        self, payer: Party, payee: Party, amount: int, reason: Reason, space: int | None = None
    ) -> None:
        if amount:
            self.emit(Paid(payer, payee, amount, reason, space))
            if self.state.tabs and isinstance(payee, int):
                self.pay_tab(payee, amount)

    def pay_tab(self, seat: int, received: int) -> None:
        """Whatever cash a seat receives pays its tab first."""
        tab = self.state.tabs.get(seat, 0)
        if (amount := min(tab, received)) > 0:
            self.emit(TabPaid(seat, amount, tab - amount))
            self.emit(Paid(seat, "bank", amount, "tab"))

    def note_sets(self, seat: int, gained: Iterable[int]) -> None:
        owners = self.state.owners
        for lot in sorted({LOT_OF[space] for space in gained if space in LOT_OF}):
            if all(owners[space] == seat for space in LOTS[lot]):
                self.emit(SetCompleted(seat, lot))

    @property
    def pot(self) -> Party:
        """Where taxes, fees and the bills on cards go."""
        return "piggy_bank" if self.state.rules.piggy_bank else "bank"
