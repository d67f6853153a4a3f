"""What a missed decision costs, and what wins it back."""

from games.rulesets.base import Ask, Timing
from games.table.desk import Desk, How
from games.table.facts import (
    Attended,
    BidsMissed,
    Dismissal,
    Redeeming,
    StrikesCleared,
    Struck,
    TimedOut,
)

MISSED_BIDS_LIMIT = 2


def at_stake(desk: Desk, ask: Ask) -> bool:
    """Whether missing this is a strike."""
    if ask.timing is Timing.ROUND:
        return ask.last_chance and desk.table.attended.get(ask.seat) != ask.turn
    return ask.timing is Timing.TURN


def time_out(desk: Desk, ask: Ask) -> None:
    seat, table = ask.seat, desk.table
    if at_stake(desk, ask):
        desk.emit(Struck(seat, ask.turn, table.strikes[seat] + 1, desk.times.strikes))
        return
    desk.emit(TimedOut(seat, ask.timing))
    if ask.timing is Timing.SEALED and not desk.live:
        desk.emit(BidsMissed(seat, table.missed_bids[seat] + 1))


def note_answer(desk: Desk, ask: Ask) -> None:
    """The seat has answered in time."""
    seat, table = ask.seat, desk.table
    if ask.timing is Timing.SEALED and table.missed_bids[seat]:
        desk.emit(BidsMissed(seat, 0))
    elif ask.timing is Timing.TURN and table.strikes[seat] and seat not in table.redeeming:
        desk.emit(Redeeming(seat, ask.turn))


def note_move(desk: Desk, seat: int, turn: int) -> None:
    """Where turns are shared, any move at all shows that the seat did not miss this one."""
    if desk.ruleset.shares_turns and desk.table.attended.get(seat) != turn:
        desk.emit(Attended(seat, turn))
        if desk.table.strikes[seat] and seat in desk.still_in:
            desk.emit(StrikesCleared(seat))


def skips_bids(desk: Desk, seat: int) -> bool:
    return desk.table.missed_bids[seat] >= MISSED_BIDS_LIMIT


def is_absent(desk: Desk, ask: Ask) -> bool:
    """Whether safe moves answer this without waiting."""
    if desk.table.missed.get(ask.seat) == ask.turn:
        return True
    return ask.timing is Timing.SEALED and skips_bids(desk, ask.seat)


def close_turns(desk: Desk) -> None:
    """Clear the strikes of those who played their turn, and dismiss those on their last."""
    table = desk.table
    for seat, turn in list(table.redeeming.items()):
        if _is_played(desk, seat, turn):
            desk.emit(StrikesCleared(seat))
    struck_out = [
        seat
        for seat, turn in table.missed.items()
        if table.strikes[seat] >= desk.times.strikes
        and seat in desk.still_in
        and _is_played(desk, seat, turn)
    ]
    if struck_out:
        desk.begin_entry(How.TABLE)
        desk.dismiss(struck_out, Dismissal.STRIKES)


def _is_played(desk: Desk, seat: int, turn: int) -> bool:
    # Ending the turn could end the game, which a seat on its last strike must not win.
    ask = desk.asks.get(seat)
    return desk.turn != turn or (ask is not None and ask.timing in (Timing.CLOSING, Timing.ROUND))
