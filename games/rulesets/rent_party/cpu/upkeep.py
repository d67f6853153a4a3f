"""Building, and lifting mortgages."""

from copy import copy

from games.rulesets.base import Move
from games.rulesets.rent_party.board import HOTEL, SPACES
from games.rulesets.rent_party.cpu.cash import borrow, reserve, spendable
from games.rulesets.rent_party.cpu.forecast import LONG_GAME, rounds_left
from games.rulesets.rent_party.cpu.holdings import expected_rent, payback
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.odds import VISITS
from games.rulesets.rent_party.cpu.sets import whole_sets
from games.rulesets.rent_party.moves import Build, Unmortgage
from games.rulesets.rent_party.worth import others

LIFTING_MARGIN = 100
ROUNDS_TO_EARN_BACK_INTEREST = LONG_GAME // 3


def upkeep(mind: Mind) -> Move | None:
    """A step toward its next building or, with nothing to build, a mortgage lifted."""
    if (step := _next_step(mind)) is None:
        return _lift(mind)
    deed = SPACES[step.space]
    cost = deed.house if isinstance(step, Build) else deed.lift_cost
    if cost > spendable(mind):
        return None
    return step if cost <= mind.cash else borrow(mind)


def _next_step(mind: Mind) -> Build | Unmortgage | None:
    view = mind.view
    sets = [streets for streets in whole_sets(view.owners, mind.seat) if _can_grow(mind, streets)]
    if not sets:
        return None
    if mind.skill.thrifty:
        streets = max(sets, key=lambda streets: payback(view, streets))
    else:
        streets = min(sets, key=lambda streets: view.houses[streets[0]])
    for street in streets:
        if view.mortgaged[street]:
            return Unmortgage(street)
    return Build(min(streets, key=lambda at: (view.houses[at], -VISITS[at] * SPACES[at].rents[-1])))


def _can_grow(mind: Mind, streets: tuple[int, ...]) -> bool:
    view = mind.view
    lowest = min(view.houses[at] for at in streets)
    if lowest < HOTEL - 1:
        return view.bank_houses > 0
    return lowest < HOTEL and view.bank_hotels > 0 and not _hoards_houses(mind)


def _hoards_houses(mind: Mind) -> bool:
    """A hotel would hand four houses back to a bank that rivals are about to empty."""
    if not mind.skill.sharp:
        return False
    view = mind.view
    wanted = sum(
        max(0, HOTEL - 1 - view.houses[at])
        for rival in others(view, mind.seat)
        for streets in whole_sets(view.owners, rival)
        for at in streets
    )
    return view.bank_houses < min(wanted, 8)


def _lift(mind: Mind) -> Unmortgage | None:
    lifts = [move for move in mind.legal if isinstance(move, Unmortgage)]
    if not lifts or rounds_left(mind.view) < ROUNDS_TO_EARN_BACK_INTEREST:
        return None
    best = max(lifts, key=lambda move: _rent_regained(mind, move.space))
    spare = mind.cash - reserve(mind) - LIFTING_MARGIN
    return best if SPACES[best.space].lift_cost <= spare else None


def _rent_regained(mind: Mind, space: int) -> float:
    draft = copy(mind.view)
    draft.mortgaged = [False] * len(draft.mortgaged)
    return expected_rent(draft, space) / SPACES[space].lift_cost
