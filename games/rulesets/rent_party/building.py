"""Building and selling houses and hotels.

Each `why_not_…` reads a state or a view alike, and gives None when the move is allowed.
"""

from msgspec import Struct

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.auction import reserved
from games.rulesets.rent_party.board import COLOR_SETS, HOTEL, SET_OF, SIZE, SPACES
from games.rulesets.rent_party.moves import Build, Sell
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.worth import owed, owns_set

NOT_YOURS = _("That isn’t one of your deeds.")
_IN_DEBT = _("Settle your debt first.")
_NOT_A_STREET = _("Only streets can be built on.")
_SET_INCOMPLETE = _("You need the whole color set before you can build.")
_SET_MORTGAGED = _("Lift every mortgage in this color set before you build.")
_FULLY_BUILT = _("This street already has a hotel.")
_BUILD_EVENLY = _("Build evenly: the other streets of this set come first.")
_NO_HOUSES = _("The bank has run out of houses.")
_NO_HOTELS = _("The bank has run out of hotels.")
_TOO_DEAR = _("You don’t have the cash for that. Sell, mortgage or trade to raise it.")
_RESERVED = _("That cash is set aside for your bid until the bidding ends.")
_NOTHING_TO_SELL = _("There is no building to sell there.")
_SELL_EVENLY = _("Sell evenly: start with the street that has the most buildings.")


class Sale(Struct, frozen=True):
    houses: dict[int, int]
    """What would be left on each street that changes."""
    refund: int
    shortage: bool = False
    """The bank cannot break the hotel into 4 houses, so the whole set drops."""


def holds(position: Position, seat: int, space: int) -> bool:
    return 0 <= space < SIZE and position.owners[space] == seat


def why_not_spend(position: Position, seat: int, price: int, reserved: int) -> Phrase | None:
    if position.debts and owed(position, seat):
        return _IN_DEBT
    if price > position.cash[seat]:
        return _TOO_DEAR
    return _RESERVED if price > position.cash[seat] - reserved else None


def why_not_build(position: Position, seat: int, space: int, reserved: int = 0) -> Phrase | None:
    return why_no_room(position, seat, space) or why_not_spend(
        position, seat, SPACES[space].house, reserved
    )


def why_no_room(position: Position, seat: int, space: int) -> Phrase | None:
    """What keeps the seat from building here, cash aside."""
    if not holds(position, seat, space):
        return NOT_YOURS
    streets, houses = SET_OF[space], position.houses
    if not streets:
        return _NOT_A_STREET
    if not owns_set(position, seat, space):
        return _SET_INCOMPLETE
    if houses[space] == HOTEL:
        return _FULLY_BUILT
    for street in streets:
        if position.mortgaged[street]:
            return _SET_MORTGAGED
        if houses[street] < houses[space]:
            return _BUILD_EVENLY
    if houses[space] == HOTEL - 1:
        if not position.bank_hotels:
            return _NO_HOTELS
    elif not position.bank_houses:
        return _NO_HOUSES
    return None


def could_build(position: Position, seat: int) -> bool:
    owners = position.owners
    for streets in COLOR_SETS.values():
        if owners[streets[0]] == seat == owners[streets[1]]:
            for street in streets:
                if why_not_build(position, seat, street) is None:
                    return True
    return False


def why_not_sell(position: Position, seat: int, space: int) -> Phrase | None:
    if not holds(position, seat, space):
        return NOT_YOURS
    houses = position.houses
    if not houses[space]:
        return _NOTHING_TO_SELL
    if any(houses[street] > houses[space] for street in SET_OF[space]):
        return _SELL_EVENLY
    return None


def sale(position: Position, space: int) -> Sale:
    """What selling one building on this street would do."""
    houses = position.houses
    if houses[space] < HOTEL or position.bank_houses >= HOTEL - 1:
        return sale_down_to(position, {space: houses[space] - 1})
    streets = SET_OF[space]
    stock = position.bank_houses + sum(houses[street] % HOTEL for street in streets)
    each, odd = divmod(stock, len(streets))
    left = {street: each + (place >= len(streets) - odd) for place, street in enumerate(streets)}
    return sale_down_to(position, left, shortage=True)


def sale_down_to(position: Position, left: dict[int, int], shortage: bool = False) -> Sale:
    lost = {at: position.houses[at] - houses for at, houses in left.items()}
    refund = sum(steps * SPACES[at].house // 2 for at, steps in lost.items())
    return Sale({at: left[at] for at, steps in lost.items() if steps}, refund, shortage)


def build(play: Play, seat: int, move: Build) -> None:
    state, space = play.state, move.space
    if reason := why_not_build(state, seat, space, reserved(state, seat)):
        raise RuleViolation(reason)
    price = SPACES[space].house
    play.emit(facts.Built(seat, space, state.houses[space] + 1, price))
    play.pay(seat, "bank", price, "building", space)


def sell(play: Play, seat: int, move: Sell) -> None:
    if reason := why_not_sell(play.state, seat, move.space):
        raise RuleViolation(reason)
    carry_out(play, seat, sale(play.state, move.space), move.space)


def carry_out(play: Play, seat: int, sold: Sale, space: int | None = None) -> None:
    if sold.houses:
        play.emit(facts.BuildingsSold(seat, sold.houses, sold.refund))
        play.pay("bank", seat, sold.refund, "building_sale", space)
