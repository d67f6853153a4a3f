"""A market's lots, and what a price for one would mean. These read a state or a view alike.

A lot is named by its first space, and `board.LOTS` has its deeds.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import LOT_OF, LOTS, SPACES
from games.rulesets.rent_party.sales import LotSale, Share
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.tabs import added_to_tab, market_means

ROUNDS_BETWEEN_MARKETS = 3
LOTS_AT_A_MARKET = 2

PRINTED_TOTAL = {lot: sum(SPACES[at].price for at in deeds) for lot, deeds in LOTS.items()}
"""By lot. It is the lowest price."""


def holders(position: Position, lot: int) -> dict[int, int | None]:
    """Who has each deed of a lot. None is the bank."""
    return {space: position.owners[space] for space in LOTS[lot]}


def sole_owner(position: Position, lot: int) -> int | None:
    owners = set(holders(position, lot).values())
    return owners.pop() if len(owners) == 1 else None


def stake(position: Position, seat: int, lot: int) -> int:
    """How much of a lot the seat holds, by printed price."""
    return sum(SPACES[space].price for space in LOTS[lot] if position.owners[space] == seat)


def queue_after_market(position: Position) -> tuple[int, ...]:
    """The queue, with the lots that are on sale gone to the back."""
    return (*(lot for lot in position.lots if lot not in position.on_sale), *position.on_sale)


def coming_lots(position: Position) -> list[int]:
    """The lots that later markets would sell as things stand, in their order."""
    return [lot for lot in queue_after_market(position) if sole_owner(position, lot) is None]


def next_lots(position: Position) -> tuple[int, ...]:
    """What the next market to open would sell, as things stand."""
    return tuple(coming_lots(position)[:LOTS_AT_A_MARKET])


def is_market_round(number: int) -> bool:
    return number % ROUNDS_BETWEEN_MARKETS == 1


def next_market_round(position: Position) -> int | None:
    """The next round to begin with a market, unless the game ends first."""
    rules = position.rules
    if not rules.market_days or position.last_round or position.winners:
        return None
    number = position.round + ROUNDS_BETWEEN_MARKETS - (position.round - 1) % ROUNDS_BETWEEN_MARKETS
    return None if rules.round_limit is not None and number > rules.round_limit else number


def why_frozen(position: Position, spaces: Iterable[int]) -> Phrase | None:
    """The deeds of an open market cannot be traded, mortgaged or lifted."""
    for space in spaces:
        if LOT_OF.get(space) in position.on_sale:
            return _(
                "{deed} is on sale, and stays as it is until the market closes.",
                deed=SPACES[space].name,
            )
    return None


def _share(lot: int, space: int, price: int) -> int:
    return price * SPACES[space].price // PRINTED_TOTAL[lot]


def bill(position: Position, seat: int, lot: int, price: int) -> int:
    """What the seat would pay if this price won: nothing for the deeds that it already has."""
    owners = position.owners
    return sum(_share(lot, space, price) for space in LOTS[lot] if owners[space] != seat)


def larger_bill(position: Position, seat: int, prices: Mapping[int, int]) -> int:
    """The most that an answer can cost, since nobody wins two lots."""
    return max((bill(position, seat, lot, price) for lot, price in prices.items()), default=0)


def quote(position: Position, seat: int, lot: int, price: int) -> LotSale:
    """The sale, if the seat won the lot at this price: its bill, the shares and the tab."""
    shares = tuple(
        Share(
            space,
            holder,
            _share(lot, space, price),
            SPACES[space].mortgage if position.mortgaged[space] else 0,
        )
        for space, holder in holders(position, lot).items()
        if holder != seat
    )
    on_tab = added_to_tab(position, seat, bill(position, seat, lot, price))
    return LotSale(seat, lot, price, shares, on_tab)


def proceeds(position: Position, holder: int, lot: int, price: int) -> int:
    """What a holder would be paid if someone else won the lot at this price."""
    return sum(
        _share(lot, space, price) - (SPACES[space].mortgage if position.mortgaged[space] else 0)
        for space in LOTS[lot]
        if position.owners[space] == holder
    )


def highest_price(position: Position, seat: int, lot: int) -> int | None:
    """The most that the seat can bid for a lot, or None if it cannot pay the lowest price."""
    lowest, means = PRINTED_TOTAL[lot], market_means(position, seat)
    if (lacked := lowest - stake(position, seat, lot)) == 0:
        return None
    # Rounding down saves under a buck a deed, so no price beyond these can be paid.
    prices = range(lowest, (means + len(LOTS[lot])) * lowest // lacked + 1)
    payable = bisect_right(prices, means, key=lambda price: bill(position, seat, lot, price))
    return prices[payable - 1] if payable else None
