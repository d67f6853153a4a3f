"""Payments, taxes, debts and leaving the game."""

from typing import Literal, TypeAlias

from games.rulesets.rent_party.board import Deck
from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.moves import TaxChoice
from games.rulesets.rent_party.state import Debt, Party, Reason, State

Exit: TypeAlias = Literal["bankruptcy", "forfeit"]


class Paid(GameFact, frozen=True, tag="paid"):
    """The only way that a buck ever moves."""

    payer: Party
    payee: Party
    amount: int
    reason: Reason
    space: int | None = None

    def apply(self, state: State) -> None:
        if isinstance(self.payer, int):
            state.cash[self.payer] -= self.amount
        elif self.payer == "piggy_bank":
            state.piggy_bank -= self.amount
        if isinstance(self.payee, int):
            state.cash[self.payee] += self.amount
        elif self.payee == "piggy_bank":
            state.piggy_bank += self.amount


class TaxAssessed(GameFact, frozen=True, tag="tax_assessed"):
    seat: int
    percent: int = 0
    """What choosing the percentage would cost. Left out when the fact is shown."""

    def apply(self, state: State) -> None:
        state.pending = "tax"
        state.percent_tax = self.percent


class TaxChosen(GameFact, frozen=True, tag="tax_chosen"):
    seat: int
    choice: TaxChoice

    def apply(self, state: State) -> None:
        state.pending = None
        state.just_played = False
        state.step += 1


class DebtIncurred(GameFact, frozen=True, tag="debt_incurred"):
    debt: Debt
    place: int
    """In the line of debts."""

    def apply(self, state: State) -> None:
        state.debts.insert(self.place, self.debt)
        state.step = self.debt.id


class DebtClosed(GameFact, frozen=True, tag="debt_closed"):
    """Paid, or written off in a bankruptcy."""

    id: int

    def apply(self, state: State) -> None:
        state.debts = [debt for debt in state.debts if debt.id != self.id]
        state.step += 1


class WentOut(GameFact, frozen=True, tag="went_out"):
    seat: int
    cause: Exit

    def apply(self, state: State) -> None:
        state.out[self.seat] = True
        state.jail[self.seat] = None
        if sale := state.auction or state.market:
            sale.answers.pop(self.seat, None)
        if self.seat == state.turn:
            state.rolling = False
            state.pending = None


class Inherited(GameFact, frozen=True, tag="inherited"):
    seat: int
    debtor: int
    deeds: tuple[int, ...]
    passes: tuple[Deck, ...]

    def apply(self, state: State) -> None:
        for space in self.deeds:
            state.owners[space] = self.seat
        for deck in self.passes:
            state.passes[deck] = self.seat


class EstateSeized(GameFact, frozen=True, tag="estate_seized"):
    seats: tuple[int, ...]
    deeds: tuple[int, ...]

    def apply(self, state: State) -> None:
        for space in self.deeds:
            state.owners[space] = None
            state.mortgaged[space] = False
        state.estates.append(list(self.deeds))
