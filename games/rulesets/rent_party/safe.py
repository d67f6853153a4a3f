"""The moves that are played for someone who is not there."""

from copy import copy

from msgspec import Struct

from games.rulesets.base import Move
from games.rulesets.rent_party.asks import open_decision
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.building import sale, why_not_sell
from games.rulesets.rent_party.facts.deeds import set_houses
from games.rulesets.rent_party.mortgages import why_not_mortgage
from games.rulesets.rent_party.moves import (
    Bankrupt,
    Decline,
    EndTurn,
    Mortgage,
    Pass,
    PayTax,
    Roll,
    Sell,
)
from games.rulesets.rent_party.state import Decision, Position, State
from games.rulesets.rent_party.tabs import to_raise
from games.rulesets.rent_party.worth import can_cover, deeds_of, owns_set

_SAFE_ANSWERS: dict[Decision, Move] = {
    "roll": Roll(),
    "buy": Decline(),
    "tax": PayTax("flat"),
    "bid": Pass(),
    "market": Pass(),
    "end_turn": EndTurn(),
}


class Step(Struct, frozen=True):
    move: Mortgage | Sell
    raises: int


def safe_move(state: State, seat: int) -> Move:
    decision = open_decision(state)
    if decision != "debt":
        return _SAFE_ANSWERS[decision]
    step = next_step(state, seat) if can_cover(state, seat) else None
    return step.move if step else Bankrupt()


def next_step(position: Position, seat: int) -> Step | None:
    """Deeds outside full sets, then bare full sets, then buildings: the cheapest first."""
    deeds = sorted(deeds_of(position, seat), key=lambda space: SPACES[space].price)
    if bare := [space for space in deeds if why_not_mortgage(position, seat, space) is None]:
        space = min(bare, key=lambda space: owns_set(position, seat, space))
        return Step(Mortgage(space), SPACES[space].mortgage)
    for space in deeds:
        if why_not_sell(position, seat, space) is None:
            return Step(Sell(space), sale(position, space).refund)
    return None


def raising_plan(position: Position, seat: int, target: int) -> list[Step]:
    """The safe moves that bring the seat's cash up to a target, or as near as they can."""
    draft = copy(position)
    draft.houses, draft.mortgaged = position.houses.copy(), position.mortgaged.copy()
    plan, short = [], to_raise(position, seat, target)
    while short > 0 and (step := next_step(draft, seat)):
        plan.append(step)
        short -= step.raises
        if isinstance(step.move, Mortgage):
            draft.mortgaged[step.move.space] = True
        else:
            for street, houses in sale(draft, step.move.space).houses.items():
                set_houses(draft, street, houses)
    return plan
