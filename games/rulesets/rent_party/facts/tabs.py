"""Tabs. A `Paid` beside each fact moves the bucks that the bank lends or gets back."""

from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.state import Reason, State


class TabRaised(GameFact, frozen=True, tag="tab_raised"):
    seat: int
    lent: int
    tab: int
    """What it stands at now, with the tenth."""
    reason: Reason
    """What the seat could not pay."""

    def apply(self, state: State) -> None:
        state.tabs[self.seat] = self.tab


class TabPaid(GameFact, frozen=True, tag="tab_paid"):
    seat: int
    amount: int
    tab: int
    """What is left."""

    def apply(self, state: State) -> None:
        if self.tab:
            state.tabs[self.seat] = self.tab
        else:
            del state.tabs[self.seat]


class TabWrittenOff(GameFact, frozen=True, tag="tab_written_off"):
    seat: int
    amount: int

    def apply(self, state: State) -> None:
        del state.tabs[self.seat]
