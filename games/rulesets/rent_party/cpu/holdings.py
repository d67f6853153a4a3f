"""One player's deeds, boiled down to what a forecast needs."""

from functools import cache

from msgspec import Struct

from games.rulesets.rent_party.board import COLOR_SETS, HOTEL, SPACES
from games.rulesets.rent_party.cpu.odds import AVERAGE_ROLL, VISITS
from games.rulesets.rent_party.cpu.sets import whole_sets
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.worth import deed_worth, deeds_of, rent

SWEET_SPOT = 3
"""Rent per buck spent is at its best with three houses."""

# What part of a set is worth, as a share of the whole: by the set's size and the streets held.
_SHARE_OF_SET = {2: (0, 0.27, 0), 3: (0, 0.06, 0.27, 0)}
_STILL_FOR_SALE = 0.28
"""Part of a set is worth more while no rival has any of it."""
_HOUSES_EARN = 0.03
"""From one rival's turn, for each buck spent on them, at the least."""


class Project(Struct, frozen=True):
    """A stage of building on one set."""

    cost: int
    rent: float
    """What it adds to the rent expected from one rival's turn."""
    houses: int


class Holdings(Struct, frozen=True):
    worth: int
    """What the deeds and buildings add to a net worth."""
    idle: int
    """The prices of deeds outside whole sets."""
    spare: int
    """What mortgaging those would bring."""
    rent: float
    """Expected from one rival's turn."""
    built: int
    """What the buildings cost."""
    built_rent: float
    projects: list[Project]
    """In the order that they would be built."""
    promise: float
    """What its parts of sets may come to, in bucks."""


def holdings(position: Position, seat: int) -> Holdings:
    sets = whole_sets(position.owners, seat)
    in_sets = {street for streets in sets for street in streets}
    worth = idle = spare = built = 0
    earns = built_rent = 0.0
    for space in deeds_of(position, seat):
        deed, expected = SPACES[space], expected_rent(position, space)
        worth += deed_worth(position, space)
        earns += expected
        if houses := position.houses[space]:
            built += houses * deed.house
            built_rent += expected
        if position.mortgaged[space]:
            worth -= deed.interest
        if space not in in_sets:
            idle += deed.price
            spare += deed.mortgage if is_spare(position, space) else 0
    projects = _projects(position, sets)
    return Holdings(
        worth, idle, spare, earns, built, built_rent, projects, _promise(position, seat)
    )


def is_spare(position: Position, space: int) -> bool:
    """Whether a deed outside a whole set is there to be mortgaged.

    With tabs no debt can force that, so a deed is kept if it earns as well as houses do.
    """
    if position.mortgaged[space]:
        return False
    return not position.rules.tabs or (
        expected_rent(position, space) < _HOUSES_EARN * SPACES[space].mortgage
    )


def expected_rent(position: Position, space: int) -> float:
    return VISITS[space] * rent(position, space, AVERAGE_ROLL)


@cache
def set_rent(streets: tuple[int, ...], houses: int) -> float:
    """Expected from one rival's turn, with this many houses on every street."""
    return sum(VISITS[at] * SPACES[at].rents[houses] for at in streets) * (1 if houses else 2)


def payback(position: Position, streets: tuple[int, ...]) -> float:
    """Rent gained per buck, from here to the set's next good stopping point."""
    lowest = min(position.houses[at] for at in streets)
    [project] = _stages(position, streets, (max(SWEET_SPOT, lowest + 1),))
    return project.rent / project.cost


def _stages(position: Position, streets: tuple[int, ...], levels: tuple[int, ...]) -> list[Project]:
    standing = sum(position.houses[at] for at in streets)
    earns = sum(expected_rent(position, at) for at in streets)
    lifting = sum(SPACES[at].lift_cost for at in streets if position.mortgaged[at])
    stages = []
    for level in levels:
        if (steps := level * len(streets) - standing) > 0:
            cost = lifting + steps * SPACES[streets[0]].house
            houses = max(0, steps - len(streets)) if level == HOTEL else steps
            stages.append(Project(cost, set_rent(streets, level) - earns, houses))
            standing, earns, lifting = standing + steps, set_rent(streets, level), 0
    return stages


def _projects(position: Position, sets: list[tuple[int, ...]]) -> list[Project]:
    unfinished = [streets for streets in sets if any(position.houses[at] < HOTEL for at in streets)]
    unfinished.sort(key=lambda streets: -payback(position, streets))
    plans = [_stages(position, streets, (2, SWEET_SPOT, HOTEL)) for streets in unfinished]
    in_order = [stage for plan in plans for stage in plan[:-1]] + [plan[-1] for plan in plans]
    possible, supply = [], position.bank_houses
    for project in in_order:
        # A shortage only slows building down, since houses keep coming back to the bank.
        share = 1 if project.houses <= supply else (1 + supply / project.houses) / 2
        possible.append(Project(project.cost, project.rent * share * share, project.houses))
        supply = max(0, supply - project.houses)
    return possible


def _prize(streets: tuple[int, ...]) -> float:
    """Roughly what a whole set is worth beyond its price: high rents, cheaply reached."""
    cost = SWEET_SPOT * len(streets) * SPACES[streets[0]].house
    return 28 * set_rent(streets, SWEET_SPOT + 1) - 0.9 * cost


_PRIZES = {streets: _prize(streets) for streets in COLOR_SETS.values()}


def _promise(position: Position, seat: int) -> float:
    total = 0.0
    for streets, prize in _PRIZES.items():
        owners = [position.owners[at] for at in streets]
        if 0 < (held := owners.count(seat)) < len(streets):
            unopposed = held + owners.count(None) == len(streets)
            share = _SHARE_OF_SET[len(streets)][held]
            total += prize * (share + unopposed * _STILL_FOR_SALE * held / len(streets))
    return total
