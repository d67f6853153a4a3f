"""Keeps one clock running for each open decision."""

from datetime import timedelta

from games.rulesets.base import Ask, Timing
from games.table.engine import TableEngine
from games.table.facts import BiddingTimed, ClocksSet
from games.table.grace import deadline_after, running_time
from games.table.state import Bidding, Clock, KeptClock


def clock_name(engine: TableEngine, ask: Ask) -> str:
    if ask.timing is Timing.TURN or (ask.timing is Timing.CLOSING and engine.live):
        return _turn_clock(ask.seat, ask.turn)
    if ask.timing is Timing.ROUND:
        return _turn_clock(ask.seat, ask.turn) + (f":{ask.beat}" if ask.beat else "")
    if ask.timing is Timing.CLOSING:
        return f"{ask.seat}:closing:{ask.turn}"
    return f"{ask.seat}:{ask.timing}:{ask.id}:{ask.beat}"


def _turn_clock(seat: int, turn: int) -> str:
    return f"{seat}:turn:{turn}"


def whole_time(engine: TableEngine, ask: Ask) -> timedelta:
    return engine.times.clocks[ask.timing] * ask.stretch


def is_timed(engine: TableEngine, ask: Ask) -> bool:
    clock = engine.state.clocks.get(ask.seat)
    return clock is not None and clock.name == clock_name(engine, ask)


def update(engine: TableEngine, holder: int | None = None) -> None:
    """Start the clocks of new decisions, and stop those that wait on nothing.

    `holder` is the seat that a shared device has just gone to.
    """
    if not engine.terms.timed:
        return
    state = engine.state
    stopped = state.is_stopped
    saved = _time_left(engine, stopped) if engine.live else {}
    clocks = {}
    untimed = {*state.cpus, *state.stand_ins, *_waiting_for_device(engine, holder)}
    for seat, ask in () if stopped else engine.asks.items():
        if seat in untimed:
            continue
        name = clock_name(engine, ask)
        allowed = saved.pop(name, whole_time(engine, ask))
        if is_timed(engine, ask):
            clocks[seat] = state.clocks[seat]
        else:
            quiet = None if ask.timing is Timing.CLOSING else engine.quiet_for(seat)
            # Leaving the seat and coming back must not buy time, or one player could stall a game.
            if (old := state.kept.get(seat)) and old.name == name and engine.now < old.until:
                allowed, quiet = old.left, old.quiet
            deadline = deadline_after(engine.now, allowed, quiet)
            clocks[seat] = Clock(name, ask.timing, engine.now, deadline, quiet)
    kept = _kept_for_return(engine) if state.stand_ins and not stopped else {}
    if clocks != state.clocks or saved != state.saved or kept != state.kept:
        engine.emit(ClocksSet(clocks, saved, kept))
    _time_bidding(engine, stopped)


def _kept_for_return(engine: TableEngine) -> dict[int, KeptClock]:
    """The clocks that stand-ins took over, for as long as those decisions are open."""
    state, now = engine.state, engine.now
    kept = dict(state.kept)
    for seat, clock in state.clocks.items():
        left = max(running_time(now, clock.deadline, clock.quiet), timedelta())
        kept[seat] = KeptClock(clock.name, left, clock.quiet, now + engine.times.least_after_outage)
    return {
        seat: kept[seat]
        for seat, ask in engine.asks.items()
        if seat in state.stand_ins and seat in kept and kept[seat].name == clock_name(engine, ask)
    }


def _waiting_for_device(engine: TableEngine, holder: int | None) -> list[int]:
    """On one device secret answers are given one by one, and so only one of them is timed."""
    if not engine.terms.local:
        return []
    asks = engine.asks
    secret = [seat for seat in engine.voters if seat in asks and asks[seat].timing.is_secret]
    return sorted(secret, key=lambda seat: (seat != holder, not is_timed(engine, asks[seat])))[1:]


def _time_left(engine: TableEngine, stopped: bool) -> dict[str, timedelta]:
    """What remains on each live clock that can still be needed."""
    least = engine.times.least_after_pause if stopped else engine.times.least_after_wait
    left = {name: max(time, least) for name, time in engine.state.saved.items()}
    for clock in engine.state.clocks.values():
        left[clock.name] = max(clock.deadline - engine.now, least)
    needed = {clock_name(engine, ask) for ask in engine.asks.values()}
    needed.update(_turn_clock(seat, engine.turn) for seat in engine.still_in)
    return {name: time for name, time in left.items() if name in needed}


def _time_bidding(engine: TableEngine, stopped: bool) -> None:
    lot = next((ask.id for ask in engine.asks.values() if ask.timing is Timing.OPEN), None)
    timed = engine.state.bidding
    if lot is None or stopped:
        if timed is not None:
            engine.emit(BiddingTimed(None))
    elif timed is None or timed.ask != lot:
        engine.emit(BiddingTimed(Bidding(lot, engine.now + engine.times.small_raises)))
