from games.rulesets.base import Fact
from games.rulesets.landlords.state import State


class GameFact(Fact, frozen=True, omit_defaults=True):
    def apply(self, state: State) -> None:
        """Change the state by what the fact says, and by no rule."""


def new_stage(state: State, spoke_last: int = -1) -> None:
    state.stage += 1
    state.passed, state.spoke_last, state.high_bid = [], spoke_last, None


def note_spoken(state: State, seat: int) -> None:
    state.answers[seat] += 1
    state.spoke_last = seat
