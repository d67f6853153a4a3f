"""What a lot would earn, and a sensible range for its price. These read a state or a view alike."""

from msgspec import Struct

from games.rulesets.rent_party.board import HOTEL, LOTS, SPACES, STATION_RENTS, STATIONS
from games.rulesets.rent_party.cpu.forecast import rounds_left
from games.rulesets.rent_party.cpu.holdings import SWEET_SPOT, set_rent
from games.rulesets.rent_party.cpu.odds import VISITS
from games.rulesets.rent_party.lots import PRINTED_TOTAL, bill, highest_price
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.worth import still_in

SENSIBLE_SHARES = (0.05, 0.3)
"""How much of a lot's gain is worth paying above its printed total."""
COST_OF_CASH = 0.05
"""What a buck would earn in a round if it went into houses elsewhere instead."""


class Appraisal(Struct, frozen=True):
    """A guide for one seat. It uses only what is public."""

    rounds: int
    """Those that are left, or a long game's if there is no round limit."""
    bare: int
    """The rent to expect in those rounds with nothing built."""
    houses: int
    """On each street, at the point where houses earn most for their cost. 0 for the stations."""
    houses_cost: int
    built: int
    """The rent to expect with those houses."""
    affordable: int
    """The houses on each street that the seat could build at once, at the lowest price."""
    sensible: tuple[int, int] | None
    """From a low price to a high one, both payable. None if the seat cannot bid."""


def appraise(position: Position, seat: int, lot: int) -> Appraisal:
    houses = SWEET_SPOT if cost_of_a_row(lot) else 0
    return Appraisal(
        rounds=rounds_left(position),
        bare=earnings(position, lot, 0),
        houses=houses,
        houses_cost=houses * cost_of_a_row(lot),
        built=earnings(position, lot, houses),
        affordable=affordable_houses(position, seat, lot),
        sensible=sensible_range(position, seat, lot),
    )


def sensible_range(position: Position, seat: int, lot: int) -> tuple[int, int] | None:
    """A lot's gain is its rent, less what its bill would earn elsewhere.

    The rent counts the houses that the seat could afford, and one more row from its salary.
    """
    if (most := highest_price(position, seat, lot)) is None:
        return None
    houses = min(SWEET_SPOT, affordable_houses(position, seat, lot) + 1)
    lowest = PRINTED_TOTAL[lot]
    forgone = COST_OF_CASH * rounds_left(position) * bill(position, seat, lot, lowest)
    gain = max(0, earnings(position, lot, houses) - forgone)
    low, high = (lowest + round(share * gain / 10) * 10 for share in SENSIBLE_SHARES)
    return min(low, most), min(max(high, low + 10), most)


def earnings(position: Position, lot: int, houses: int) -> int:
    """The rent that a lot's owner can expect in the rounds left, with this many houses a street."""
    if (deeds := LOTS[lot]) == STATIONS:
        a_turn = STATION_RENTS[-1] * sum(VISITS[at] for at in deeds)
    else:
        a_turn = set_rent(deeds, houses)
    return round(a_turn * (len(still_in(position)) - 1) * rounds_left(position))


def cost_of_a_row(lot: int) -> int:
    """One more house on every street."""
    return sum(SPACES[at].house for at in LOTS[lot])


def affordable_houses(position: Position, seat: int, lot: int) -> int:
    """On each street, with the cash that winning the lot at its printed total would leave."""
    left = position.cash[seat] - bill(position, seat, lot, PRINTED_TOTAL[lot])
    return min(HOTEL, max(0, left) // row) if (row := cost_of_a_row(lot)) else 0
