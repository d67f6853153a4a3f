"""Taking back a move on a deed. A `Paid` beside `Undone` moves the bucks back."""

from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.facts.deeds import set_houses
from games.rulesets.rent_party.state import State, Undoable


class MadeUndoable(GameFact, frozen=True, tag="made_undoable"):
    """A fact of its own, so that a log from before there was undo adds up as it always did."""

    step: Undoable

    def apply(self, state: State) -> None:
        state.undoable += (self.step,)


class MadeFinal(GameFact, frozen=True, tag="made_final"):
    """Something else has happened, so nothing before it can be undone."""

    def apply(self, state: State) -> None:
        state.undoable = ()


class Undone(GameFact, frozen=True, tag="undone"):
    step: Undoable

    def apply(self, state: State) -> None:
        step = self.step
        state.undoable = state.undoable[:-1]
        state.mortgaged[step.space] = step.move == "unmortgage"
        if step.tab:
            state.tabs[step.seat] = state.tabs.get(step.seat, 0) + step.tab
        for space, houses in step.houses.items():
            set_houses(state, space, houses)
