"""What a tab costs, and how far it stretches. These read a state or a view alike."""

from games.rulesets.rent_party.board import TAB_LIMIT, tenth
from games.rulesets.rent_party.state import Position


def tab_of(position: Position, seat: int) -> int:
    return position.tabs.get(seat, 0)


def lacking(position: Position, seat: int, amount: int) -> int:
    return max(0, amount - position.cash[seat])


def added_to_tab(position: Position, seat: int, amount: int) -> int:
    """What paying this would put on the seat's tab: what it lacks, and a tenth of that."""
    short = lacking(position, seat, amount)
    return short + tenth(short) if position.rules.tabs else 0


def market_means(position: Position, seat: int) -> int:
    """The largest bill that the seat can take on at a market."""
    room = max(0, TAB_LIMIT - tab_of(position, seat)) if position.rules.tabs else 0
    return position.cash[seat] + room * 10 // 11


def short_at_market(position: Position, seat: int, bill: int) -> int:
    """What the seat must take in before it can take on a bill that is beyond its means."""
    if not position.rules.tabs:
        return lacking(position, seat, bill)
    tab, added = tab_of(position, seat), added_to_tab(position, seat, bill)
    if added <= TAB_LIMIT:
        return tab + added - TAB_LIMIT
    return to_raise(position, seat, bill - TAB_LIMIT * 10 // 11)


def to_raise(position: Position, seat: int, target: int) -> int:
    """What the seat must take in to have this much cash, given that its tab is paid first."""
    short = lacking(position, seat, target)
    return short and short + tab_of(position, seat)
