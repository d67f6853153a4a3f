"""Who is how near to which color set."""

from collections.abc import Sequence
from typing import TypeAlias

from games.rulesets.rent_party.board import COLOR_SETS, SET_OF

Owners: TypeAlias = Sequence[int | None]


def completes_set(owners: Owners, seat: int, space: int) -> bool:
    """Whether the space is a street, and the seat has all the others of its set."""
    for street in SET_OF[space]:
        if street != space and owners[street] != seat:
            return False
    return bool(SET_OF[space])


def whole_sets(owners: Owners, seat: int) -> list[tuple[int, ...]]:
    return [
        streets
        for streets in COLOR_SETS.values()
        if owners[streets[0]] == seat and completes_set(owners, seat, streets[0])
    ]


def last_streets(owners: Owners, seat: int) -> list[tuple[int, int]]:
    """Each street that would complete a set for the seat and is another's, with its holder."""
    return [
        (street, holder)
        for streets in COLOR_SETS.values()
        if seat in (owners[streets[0]], owners[streets[1]])
        for street in streets
        if (holder := owners[street]) is not None
        and holder != seat
        and completes_set(owners, seat, street)
    ]
