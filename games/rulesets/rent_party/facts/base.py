from games.rulesets.base import Fact
from games.rulesets.rent_party.state import State


class GameFact(Fact, frozen=True, omit_defaults=True, gc=False):
    def apply(self, state: State) -> None:
        """Change the state by what the fact says, and by no rule."""
        raise NotImplementedError
