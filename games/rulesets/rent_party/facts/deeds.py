"""Buying, building and mortgages. A `Paid` beside each fact moves the bucks that it mentions."""

from games.rulesets.rent_party.board import HOTEL
from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.state import Position, State


def set_houses(position: Position, space: int, houses: int) -> None:
    """Change what stands on a street, to and from the bank's supply."""
    hotels_before, houses_before = divmod(position.houses[space], HOTEL)
    hotels_after, houses_after = divmod(houses, HOTEL)
    position.bank_hotels += hotels_before - hotels_after
    position.bank_houses += houses_before - houses_after
    position.houses[space] = houses


class Dealt(GameFact, frozen=True, tag="dealt"):
    seat: int
    deeds: tuple[int, ...]

    def apply(self, state: State) -> None:
        for space in self.deeds:
            state.owners[space] = self.seat


class FoundForSale(GameFact, frozen=True, tag="found_for_sale"):
    seat: int
    space: int

    def apply(self, state: State) -> None:
        state.pending = "buy"


class Bought(GameFact, frozen=True, tag="bought"):
    seat: int
    space: int
    price: int

    def apply(self, state: State) -> None:
        state.owners[self.space] = self.seat
        state.pending = None
        state.step += 1


class SetCompleted(GameFact, frozen=True, tag="set_completed"):
    """By a purchase, an auction or a trade. A market's sale always makes one, and has none."""

    seat: int
    lot: int

    def apply(self, state: State) -> None:
        """The deeds have changed hands already."""


class Declined(GameFact, frozen=True, tag="declined"):
    seat: int
    space: int

    def apply(self, state: State) -> None:
        state.pending = None
        state.just_played = False
        state.step += 1


class Built(GameFact, frozen=True, tag="built"):
    seat: int
    space: int
    houses: int
    """What stands there now, 5 being a hotel."""
    price: int

    def apply(self, state: State) -> None:
        set_houses(state, self.space, self.houses)


class BuildingsSold(GameFact, frozen=True, tag="buildings_sold"):
    seat: int
    houses: dict[int, int]
    """What is left on each street that changed."""
    refund: int
    """Nothing, after a forfeit."""

    def apply(self, state: State) -> None:
        for space, houses in self.houses.items():
            set_houses(state, space, houses)


class Mortgaged(GameFact, frozen=True, tag="mortgaged"):
    seat: int
    space: int
    amount: int

    def apply(self, state: State) -> None:
        state.mortgaged[self.space] = True


class Unmortgaged(GameFact, frozen=True, tag="unmortgaged"):
    seat: int
    space: int
    amount: int

    def apply(self, state: State) -> None:
        state.mortgaged[self.space] = False
