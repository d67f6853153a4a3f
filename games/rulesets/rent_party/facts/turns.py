"""Dice, tokens, cards and Jail."""

from typing import Literal

from games.rulesets.rent_party.board import JAIL, PASS_CARD, Deck
from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.state import Drawn, Ending, State


class TurnBegan(GameFact, frozen=True, tag="turn_began"):
    seat: int
    round: int

    def apply(self, state: State) -> None:
        state.turn = self.seat
        state.round = self.round
        state.rolling = True
        state.doubles = 0
        state.turns_played += 1
        state.step += 1


class Rolled(GameFact, frozen=True, tag="rolled"):
    seat: int
    dice: tuple[int, int]
    again: bool = False
    """The roll earns another."""

    def apply(self, state: State) -> None:
        state.dice = self.dice
        state.rolling = self.again
        state.doubles += self.again
        state.card = None
        state.just_played = True
        state.step += 1


class RolledForRent(GameFact, frozen=True, tag="rolled_for_rent"):
    seat: int
    dice: tuple[int, int]

    def apply(self, state: State) -> None:
        """The payment or the debt that follows is all that these dice change."""


class Moved(GameFact, frozen=True, tag="moved"):
    seat: int
    to: int
    steps: int
    """Negative for a move back."""

    def apply(self, state: State) -> None:
        state.at[self.seat] = self.to
        state.pending = None


class Jailed(GameFact, frozen=True, tag="jailed"):
    seat: int
    cause: Literal["space", "card", "doubles"]

    def apply(self, state: State) -> None:
        state.at[self.seat] = JAIL
        state.jail[self.seat] = 0
        state.rolling = False


class StayedInJail(GameFact, frozen=True, tag="stayed_in_jail"):
    seat: int
    tries: int

    def apply(self, state: State) -> None:
        state.jail[self.seat] = self.tries


class LeftJail(GameFact, frozen=True, tag="left_jail"):
    seat: int
    way: Literal["fee", "pass", "doubles", "third_try"]

    def apply(self, state: State) -> None:
        state.jail[self.seat] = None
        state.pending = "move" if self.way == "third_try" else None
        state.step += 1


class DeckShuffled(GameFact, frozen=True, tag="deck_shuffled"):
    deck: Deck
    cards: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.decks[self.deck] = list(self.cards)


class CardDrawn(GameFact, frozen=True, tag="card_drawn"):
    seat: int
    deck: Deck
    card: int

    def apply(self, state: State) -> None:
        cards = state.decks[self.deck]
        cards.remove(self.card)
        cards.append(self.card)
        state.card = Drawn(self.seat, self.deck, self.card)


class PassKept(GameFact, frozen=True, tag="pass_kept"):
    seat: int
    deck: Deck

    def apply(self, state: State) -> None:
        state.decks[self.deck].remove(PASS_CARD[self.deck])
        state.passes[self.deck] = self.seat


class PassReturned(GameFact, frozen=True, tag="pass_returned"):
    seat: int
    deck: Deck

    def apply(self, state: State) -> None:
        del state.passes[self.deck]
        state.decks[self.deck].append(PASS_CARD[self.deck])


class LastRoundCalled(GameFact, frozen=True, tag="last_round_called"):
    def apply(self, state: State) -> None:
        state.last_round = True


class GameEnded(GameFact, frozen=True, tag="game_ended"):
    winners: tuple[int, ...]
    ending: Ending
    net_worth: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.winners = list(self.winners)
        state.ending = self.ending
        state.rolling = False
        state.pending = state.auction = state.market = None
        state.on_sale = ()
        state.debts, state.estates, state.offers = [], [], []
