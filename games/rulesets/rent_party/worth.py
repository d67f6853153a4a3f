"""Who holds what, and what it is worth. These read a state or a view alike."""

from collections.abc import Iterable

from games.rulesets.rent_party.board import (
    DECKS,
    DEEDS,
    SET_OF,
    SPACES,
    STATION_RENTS,
    STATIONS,
    UTILITIES,
    UTILITY_FACTORS,
    Deck,
    tenth,
)
from games.rulesets.rent_party.state import Party, Position


def still_in(position: Position) -> list[int]:
    return [seat for seat, out in enumerate(position.out) if not out]


def others(position: Position, seat: int) -> list[int]:
    """The other seats that are still in, clockwise from this one."""
    clockwise = [*range(seat + 1, len(position.out)), *range(seat)]
    return [other for other in clockwise if not position.out[other]]


def deeds_of(position: Position, seat: int) -> list[int]:
    owners = position.owners
    return [space for space in DEEDS if owners[space] == seat]


def passes_of(position: Position, seat: int) -> list[Deck]:
    """In the order that they would be used."""
    return [deck for deck in DECKS if position.passes.get(deck) == seat]


def owns_set(position: Position, seat: int, space: int) -> bool:
    """Whether the space is a street, and the seat has its whole color set."""
    streets, owners = SET_OF[space], position.owners
    # A set has two or three streets.
    return bool(streets) and seat == owners[streets[0]] == owners[streets[1]] == owners[streets[-1]]


def set_has_buildings(position: Position, space: int) -> bool:
    streets, houses = SET_OF[space], position.houses
    return bool(streets and (houses[streets[0]] or houses[streets[1]] or houses[streets[-1]]))


def rent(position: Position, space: int, roll: int = 1) -> int:
    """What a visitor would pay now. For a utility, with no roll given, what multiplies it."""
    owners = position.owners
    owner = owners[space]
    if owner is None or position.mortgaged[space]:
        return 0
    if rents := SPACES[space].rents:
        if houses := position.houses[space]:
            return rents[houses]
        return rents[0] * 2 if owns_set(position, owner, space) else rents[0]
    if space in STATIONS:
        return STATION_RENTS[[owners[station] for station in STATIONS].count(owner) - 1]
    return roll * UTILITY_FACTORS[[owners[utility] for utility in UTILITIES].count(owner) - 1]


def deed_worth(position: Position, space: int) -> int:
    """What a deed and its buildings add to a net worth."""
    deed = SPACES[space]
    if position.mortgaged[space]:
        return deed.mortgage
    return deed.price + position.houses[space] * deed.house


def net_worths(position: Position) -> list[int]:
    worths, owners = position.cash.copy(), position.owners
    for space in DEEDS:
        if (owner := owners[space]) is not None:
            worths[owner] += deed_worth(position, space)
    if position.tabs:
        for seat, tab in position.tabs.items():
            worths[seat] -= tab
    return worths


def net_worth(position: Position, seat: int) -> int:
    return net_worths(position)[seat]


def percent_tax(position: Position, seat: int) -> int:
    """City tax for a seat that chooses a tenth of its net worth, which may be below zero."""
    return max(0, tenth(net_worth(position, seat)))


def raisable(position: Position, deeds: Iterable[int]) -> int:
    """What selling the buildings on these deeds and mortgaging them would bring."""
    return sum(deed_worth(position, space) // 2 for space in deeds if not position.mortgaged[space])


def liquidation_value(position: Position, seat: int) -> int:
    """The seat's cash after selling and mortgaging everything."""
    return position.cash[seat] + raisable(position, deeds_of(position, seat))


def interest_due(position: Position, deeds: Iterable[int]) -> int:
    """The 10% that whoever receives these deeds pays at once."""
    due = 0
    for space in deeds:
        if position.mortgaged[space]:
            due += SPACES[space].interest
    return due


def owed(position: Position, seat: int) -> int:
    return sum(debt.amount for debt in position.debts if debt.debtor == seat)


def can_cover(position: Position, seat: int) -> bool:
    return liquidation_value(position, seat) >= owed(position, seat)


def collector(position: Position, creditor: Party) -> Party:
    """Who gets a creditor's share: the bank stands in for a seat that is out."""
    return "bank" if isinstance(creditor, int) and position.out[creditor] else creditor
