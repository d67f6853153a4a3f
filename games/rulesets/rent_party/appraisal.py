"""What a lot would earn, and a sensible range for its price. These read a state or a view alike."""

from msgspec import Struct

from games.rulesets.rent_party.board import HOTEL, LOTS, SPACES, STATION_RENTS, STATIONS
from games.rulesets.rent_party.cpu.forecast import rounds_left
from games.rulesets.rent_party.cpu.holdings import SWEET_SPOT, set_rent
from games.rulesets.rent_party.cpu.odds import VISITS
from games.rulesets.rent_party.lots import PRINTED_TOTAL, bill, highest_price, stake
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.tabs import added_to_tab, lacking, tab_of
from games.rulesets.rent_party.worth import others, still_in

SENSIBLE_SHARES = (0.05, 0.3)
"""How much of a lot's gain is worth paying above its printed total."""
NARROWEST = 30
"""A gain too small for a range this wide is not worth bidding for."""
COST_OF_A_TAB = 0.05
"""What a buck on the tab costs in a round, in the houses and bids that it holds up."""
SAVED_A_ROUND = 0.1
"""In salaries. One comes about every five rounds, and half of it goes on other things."""


class Prospect(Struct, frozen=True):
    """What a seat could make of a lot won at its printed total, building as its salary allows."""

    houses: int
    """On each street, by the last round."""
    rent: int
    cost_of_tab: int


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
    prospect: Prospect
    sensible: tuple[int, int] | None
    """From a low price to a high one. None if the seat cannot bid, or has little to gain."""
    stronger_holders: list[int]
    """The rivals who hold more of the lot, and can name a higher price."""


def appraise(position: Position, seat: int, lot: int) -> Appraisal:
    houses = SWEET_SPOT if cost_of_a_row(lot) else 0
    return Appraisal(
        rounds=rounds_left(position),
        bare=earnings(position, lot, 0),
        houses=houses,
        houses_cost=houses * cost_of_a_row(lot),
        built=earnings(position, lot, houses),
        prospect=prospect(position, seat, lot),
        sensible=sensible_range(position, seat, lot),
        stronger_holders=stronger_holders(position, seat, lot),
    )


def prospect(position: Position, seat: int, lot: int) -> Prospect:
    owed, row = bill(position, seat, lot, PRINTED_TOTAL[lot]), cost_of_a_row(lot)
    borrowed, rounds = added_to_tab(position, seat, owed), rounds_left(position)
    left = max(0, position.cash[seat] - owed) - tab_of(position, seat) - borrowed
    purses = [left + round(n * SAVED_A_ROUND * position.rules.salary) for n in range(rounds or 1)]
    houses = [min(SWEET_SPOT, max(0, purse) // row) if row else 0 for purse in purses]
    rent = sum(earnings(position, lot, built) for built in houses) // len(houses)
    fee = borrowed and borrowed - lacking(position, seat, owed)
    held_up = sum(min(borrowed, -purse) for purse in purses if purse < 0)
    return Prospect(houses[-1], rent, fee + round(COST_OF_A_TAB * held_up))


def sensible_range(position: Position, seat: int, lot: int) -> tuple[int, int] | None:
    """It is narrower than NARROWEST only where the seat can pay no more."""
    ahead, lowest = prospect(position, seat, lot), PRINTED_TOTAL[lot]
    gain = ahead.rent - ahead.cost_of_tab
    low, high = (lowest + round(share * gain / 10) * 10 for share in SENSIBLE_SHARES)
    most = highest_price(position, seat, lot)
    if most is None or high - low < NARROWEST:
        return None
    return (low, min(high, most)) if low + NARROWEST <= most else (lowest, most)


def stronger_holders(position: Position, seat: int, lot: int) -> list[int]:
    own, most = stake(position, seat, lot), highest_price(position, seat, lot) or 0
    return [
        rival
        for rival in others(position, seat)
        if stake(position, rival, lot) > own and (highest_price(position, rival, lot) or 0) > most
    ]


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
