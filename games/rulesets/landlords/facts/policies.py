"""The policy phase, and the council that stands for it over days."""

from games.rulesets.landlords.clauses import Side
from games.rulesets.landlords.facts.base import GameFact, new_stage, note_spoken
from games.rulesets.landlords.state import Lobbying, Sealed, State


class PolicyTurned(GameFact, frozen=True, tag="policy_turned"):
    policy: str

    def apply(self, state: State) -> None:
        new_stage(state)
        state.policy_deck.remove(self.policy)
        state.policy, state.phase = self.policy, "policy"


class Lobbied(GameFact, frozen=True, tag="lobbied"):
    seat: int
    side: Side
    votes: int
    paid: bool = True

    def apply(self, state: State) -> None:
        if self.paid:
            note_spoken(state, self.seat)
        state.lobbying.append(Lobbying(self.seat, self.side, self.votes, self.paid))


class AnswerSealed(GameFact, frozen=True, tag="answer_sealed"):
    seat: int
    answer: Sealed | None = None
    """None as others see it."""

    def apply(self, state: State) -> None:
        assert self.answer is not None
        state.sealed[self.seat] = self.answer
        state.passed.append(self.seat)


class Excused(GameFact, frozen=True, tag="excused"):
    seat: int

    def apply(self, state: State) -> None:
        state.excused.append(self.seat)


class PolicyDecided(GameFact, frozen=True, tag="policy_decided"):
    policy: str
    enacted: bool
    yay: int
    nay: int
    pushed_out: str | None = None
    unopposed: bool = False
    ends_game: bool = False
    swings: tuple[int, ...] = ()
    """By seat, what it does to their collection, or would have done."""

    def apply(self, state: State) -> None:
        new_stage(state)
        state.policy, state.phase, state.lobbying, state.sealed = None, "jury", [], {}
        if self.enacted:
            state.slots = [*state.slots[1:], self.policy]
            state.dead_policies += [self.pushed_out] if self.pushed_out else []
            state.last_round = self.ends_game
        elif self.ends_game:
            state.policy_deck.insert(0, self.policy)
            state.tax_defeats += 1
        else:
            state.dead_policies.append(self.policy)
