"""Actions and issues. A played card is spent, unless a later fact puts it somewhere."""

from games.rulesets.landlords.clauses import Side
from games.rulesets.landlords.facts.base import GameFact
from games.rulesets.landlords.state import State


class Reshuffled(GameFact, frozen=True, tag="reshuffled"):
    """The discards, shuffled from sorted order, are the new pile."""

    pile: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        state.pile += self.pile
        state.discards = []


class Drew(GameFact, frozen=True, tag="drew"):
    seat: int
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        del state.pile[: len(self.cards)]
        state.hands[self.seat] += self.cards


class IssuePlayed(GameFact, frozen=True, tag="issue_played"):
    seat: int
    card: str
    property: str | None = None
    """None when there was nowhere to play it."""
    owner: int | None = None

    def apply(self, state: State) -> None:
        state.answers[self.seat] += 1
        state.hands[self.seat].remove(self.card)
        state.spent.append(self.card)


class ActionPlayed(GameFact, frozen=True, tag="action_played"):
    seat: int
    card: str
    property: str | None = None
    rival: int | None = None
    side: Side | None = None

    def apply(self, state: State) -> None:
        state.hands[self.seat].remove(self.card)
        state.spent.append(self.card)


class Attached(GameFact, frozen=True, tag="attached"):
    card: str
    property: str

    def apply(self, state: State) -> None:
        state.spent.remove(self.card)
        state.attached[self.property] = (*state.attached.get(self.property, ()), self.card)


class Detached(GameFact, frozen=True, tag="detached"):
    cards: tuple[str, ...]
    property: str
    fixed: bool = False

    def apply(self, state: State) -> None:
        left = list(state.attached.pop(self.property))
        for card in self.cards:
            left.remove(card)
        if left:
            state.attached[self.property] = tuple(left)
        state.spent += self.cards


class Armed(GameFact, frozen=True, tag="armed"):
    seat: int
    card: str

    def apply(self, state: State) -> None:
        state.spent.remove(self.card)
        state.shields[self.seat] += (self.card,)


class Blocked(GameFact, frozen=True, tag="blocked"):
    seat: int
    card: str
    """The seat's oldest defense."""

    def apply(self, state: State) -> None:
        state.shields[self.seat] = state.shields[self.seat][1:]
        state.spent.append(self.card)


class Stolen(GameFact, frozen=True, tag="stolen"):
    """Drawn from among the victim's actions, in sorted order."""

    seat: int
    victim: int
    card: str

    def apply(self, state: State) -> None:
        state.hands[self.victim].remove(self.card)
        state.hands[self.seat].append(self.card)
