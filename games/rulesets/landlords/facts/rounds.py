"""The start, the rounds, rent changing hands, and the end."""

from typing import Literal, TypeAlias

from games.rulesets.landlords.facts.base import GameFact, new_stage
from games.rulesets.landlords.state import Party, State

Reason: TypeAlias = Literal[
    "start", "purchase", "lobbying", "collection", "card", "deal", "share", "debt", "stake", "left"
]


class Shuffled(GameFact, frozen=True, tag="shuffled"):
    """Top first, and drawn in this order. The Land Tax's place is the last draw."""

    reserve: tuple[str, ...] = ()
    pile: tuple[str, ...] = ()
    policies: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        state.reserve, state.pile = list(self.reserve), list(self.pile)
        state.policy_deck = list(self.policies)


class Paid(GameFact, frozen=True, tag="paid"):
    payer: Party
    payee: Party
    amount: int
    reason: Reason

    def apply(self, state: State) -> None:
        for party, change in (self.payer, -self.amount), (self.payee, self.amount):
            if isinstance(party, int):
                state.rent[party] += change
            elif party == "stakes":
                state.stakes += change


class RoundBegan(GameFact, frozen=True, tag="round_began"):
    round: int

    def apply(self, state: State) -> None:
        new_stage(state)
        state.round, state.phase = self.round, "draw"
        state.drawn, state.stopped, state.excused = [], [], []
        state.lots, state.next_lots = state.next_lots, {}
        state.discards += state.spent
        state.spent = []


class TurnOpened(GameFact, frozen=True, tag="turn_opened"):
    seats: tuple[int, ...]

    def apply(self, state: State) -> None:
        new_stage(state)
        state.drawing = list(self.seats)


class TurnEnded(GameFact, frozen=True, tag="turn_ended"):
    seat: int

    def apply(self, state: State) -> None:
        state.drawing.remove(self.seat)
        state.drawn.append(self.seat)
        state.reserve += state.aside[self.seat]
        state.aside[self.seat] = []


class Left(GameFact, frozen=True, tag="left"):
    seat: int

    def apply(self, state: State) -> None:
        seat = self.seat
        state.out[seat] = True
        state.spent += [*state.hands[seat], *state.shields[seat]]
        state.reserve += state.aside[seat]
        state.hands[seat], state.shields[seat], state.aside[seat] = [], (), []
        state.drawing = [other for other in state.drawing if other != seat]
        state.sealed.pop(seat, None)


class GameEnded(GameFact, frozen=True, tag="game_ended"):
    winners: tuple[int, ...]
    rent: int

    def apply(self, state: State) -> None:
        state.winners, state.phase = list(self.winners), "over"
        state.drawing, state.offers = [], []
