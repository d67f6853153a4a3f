"""Keeps one clock running for each open decision."""

from datetime import timedelta

from games.rulesets.base import Ask, Timing
from games.table.desk import Desk
from games.table.facts import BiddingTimed, ClocksSet
from games.table.grace import deadline_after
from games.table.state import Bidding, Clock


def clock_name(desk: Desk, ask: Ask) -> str:
    if ask.timing is Timing.TURN or (ask.timing is Timing.CLOSING and desk.live):
        return _turn_clock(ask.seat, ask.turn)
    if ask.timing is Timing.ROUND:
        return _turn_clock(ask.seat, ask.turn) + (f":{ask.beat}" if ask.beat else "")
    if ask.timing is Timing.CLOSING:
        return f"{ask.seat}:closing:{ask.turn}"
    return f"{ask.seat}:{ask.timing}:{ask.id}:{ask.beat}"


def _turn_clock(seat: int, turn: int) -> str:
    return f"{seat}:turn:{turn}"


def is_timed(desk: Desk, ask: Ask) -> bool:
    clock = desk.table.clocks.get(ask.seat)
    return clock is not None and clock.name == clock_name(desk, ask)


def wind(desk: Desk) -> None:
    """Start the clocks of new decisions, and stop those that wait on nothing."""
    if not desk.terms.timed:
        return
    table = desk.table
    stopped = table.pause is not None or table.hold is not None
    saved = _time_left(desk, stopped) if desk.live else {}
    clocks = {}
    for seat, ask in () if stopped else desk.asks.items():
        if seat in table.cpus:
            continue
        name = clock_name(desk, ask)
        allowed = saved.pop(name, desk.times.clocks[ask.timing])
        if is_timed(desk, ask):
            clocks[seat] = table.clocks[seat]
        else:
            quiet = None if ask.timing is Timing.CLOSING else desk.quiet.get(seat)
            deadline = deadline_after(desk.now, allowed, quiet)
            clocks[seat] = Clock(name, ask.timing, desk.now, deadline, quiet)
    if clocks != table.clocks or saved != table.saved:
        desk.emit(ClocksSet(clocks, saved))
    _time_bidding(desk, stopped)


def _time_left(desk: Desk, stopped: bool) -> dict[str, timedelta]:
    """What remains on each live clock that can still be needed."""
    least = desk.times.least_after_pause if stopped else desk.times.least_after_wait
    left = {name: max(time, least) for name, time in desk.table.saved.items()}
    for clock in desk.table.clocks.values():
        left[clock.name] = max(clock.deadline - desk.now, least)
    needed = {clock_name(desk, ask) for ask in desk.asks.values()}
    needed.update(_turn_clock(seat, desk.turn) for seat in desk.still_in)
    return {name: time for name, time in left.items() if name in needed}


def _time_bidding(desk: Desk, stopped: bool) -> None:
    lot = next((ask.id for ask in desk.asks.values() if ask.timing is Timing.OPEN), None)
    timed = desk.table.bidding
    if lot is None or stopped:
        if timed is not None:
            desk.emit(BiddingTimed(None))
    elif timed is None or timed.ask != lot:
        desk.emit(BiddingTimed(Bidding(lot, desk.now + desk.times.small_raises)))
