"""Plays whatever follows a move without a person."""

from collections.abc import Callable

from games.rulesets.base import Ask, Timing
from games.table import clocks, orders, pauses, stand_ins, strikes, votes
from games.table.engine import How, TableEngine
from games.table.facts import Cleared, Ending


def advance(engine: TableEngine) -> None:
    """Go on until the game waits for someone, and put them on the clock."""
    while not engine.over:
        _settle_table(engine)
        if engine.over or engine.state.pause or not _play_one(engine):
            break
    if engine.over:
        engine.emit(Cleared())
    else:
        clocks.update(engine)


def advance_after(
    engine: TableEngine, prompt: Callable[[], None] = lambda: None, seat: int | None = None
) -> None:
    """Carry on after something that is not a move. It is logged only if it changed the table."""
    index = len(engine.entries)
    engine.begin_entry(How.TABLE, seat)
    prompt()
    advance(engine)
    if not engine.entries[index].facts:
        del engine.entries[index]


def play_safely(engine: TableEngine, seat: int, how: How) -> None:
    move = engine.ruleset.safe_move(engine.game, seat)
    engine.begin_entry(how, seat)
    engine.record(engine.ruleset.decide(engine.game, seat, move, engine.chance))


def _settle_table(engine: TableEngine) -> None:
    if engine.state.stood_in:
        stand_ins.keep_up(engine)
    pauses.resume_if_ready(engine)
    if not engine.state.pause:
        strikes.close_turns(engine)
    if not (engine.over or engine.voters or stand_ins.away(engine)):
        engine.call_off(Ending.ALL_GONE if engine.people else Ending.ONLY_CPUS)
    if engine.over:
        return
    if hold := engine.state.hold:
        for gone in set(hold.seats).difference(engine.still_in):
            pauses.stop_holding_for(engine, gone)
    votes.count(engine)
    if engine.state.stood_in and not engine.over:
        stand_ins.wait_if_all_are_away(engine)


def _play_one(engine: TableEngine) -> bool:
    if stand_ins.close_an_offer(engine):
        return True
    for seat, ask in () if engine.state.waiting_since else engine.asks.items():
        if seat in engine.state.cpus:
            continue
        if strikes.is_absent(engine, ask):
            play_safely(engine, seat, How.SAFE)
            return True
        if seat in engine.state.stand_ins:
            continue
        if orders.play_one(engine, ask):
            return True
        if _ends_at_once(engine, ask):
            play_safely(engine, seat, How.TABLE)
            return True
    return False


def _ends_at_once(engine: TableEngine, ask: Ask) -> bool:
    """Over days nobody waits for End turn, unless its player is there with more to do."""
    if ask.timing is not Timing.CLOSING or engine.live or clocks.is_timed(engine, ask):
        return False
    last = engine.entries[-1]
    return not (ask.linger and last.how is How.HAND and last.seat == ask.seat)
