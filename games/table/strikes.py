"""What a missed decision costs, and what wins it back."""

from games.rulesets.base import Ask, Timing
from games.table import stand_ins
from games.table.engine import How, TableEngine
from games.table.facts import (
    Attended,
    BidsMissed,
    Dismissal,
    Redeeming,
    StrikesCleared,
    Struck,
    TimedOut,
)
from games.table.state import Reason
from games.table.terms import LastStrike

MISSED_BIDS_LIMIT = 2


def at_stake(engine: TableEngine, ask: Ask) -> bool:
    """Whether missing this is a strike."""
    if ask.timing is Timing.ROUND:
        return ask.last_chance and engine.state.attended.get(ask.seat) != ask.turn
    return ask.timing in (Timing.TURN, Timing.MARKET)


def time_out(engine: TableEngine, ask: Ask) -> None:
    seat, state = ask.seat, engine.state
    if at_stake(engine, ask):
        strikes, at_market = state.strikes[seat] + 1, ask.timing is Timing.MARKET
        engine.emit(Struck(seat, ask.turn, strikes, engine.times.strikes, at_market))
        return
    engine.emit(TimedOut(seat, ask.timing))
    if ask.timing is Timing.SEALED and not engine.live:
        engine.emit(BidsMissed(seat, state.missed_bids[seat] + 1))


def note_answer(engine: TableEngine, ask: Ask) -> None:
    """The seat has answered in time."""
    seat, state = ask.seat, engine.state
    if ask.timing is Timing.SEALED and state.missed_bids[seat]:
        engine.emit(BidsMissed(seat, 0))
    elif ask.timing is Timing.MARKET and state.strikes[seat]:
        engine.emit(StrikesCleared(seat))
    elif (
        ask.timing is Timing.TURN
        and state.strikes[seat] > _for_markets(engine, seat)
        and seat not in state.redeeming
    ):
        engine.emit(Redeeming(seat, ask.turn))


def _for_markets(engine: TableEngine, seat: int) -> int:
    """The strikes that no turn clears, since orders play turns whether or not anyone is there."""
    return len(engine.state.missed_markets.get(seat, ()))


def note_move(engine: TableEngine, seat: int, turn: int) -> None:
    """Where turns are shared, any move at all shows that the seat did not miss this one."""
    if engine.ruleset.shares_turns and engine.state.attended.get(seat) != turn:
        engine.emit(Attended(seat, turn))
        if engine.state.strikes[seat] and seat in engine.still_in:
            engine.emit(StrikesCleared(seat))


def is_struck_out(engine: TableEngine, seat: int) -> bool:
    """Its strikes then stand until its player is back, however many turns the stand-in plays."""
    stand_in = engine.state.stand_ins.get(seat)
    return stand_in is not None and stand_in.reason is Reason.STRUCK_OUT


def skips_bids(engine: TableEngine, seat: int) -> bool:
    return engine.state.missed_bids[seat] >= MISSED_BIDS_LIMIT


def is_absent(engine: TableEngine, ask: Ask) -> bool:
    """Whether safe moves answer this without waiting."""
    if engine.state.missed.get(ask.seat) == ask.turn:
        return True
    is_skipped = ask.timing is Timing.SEALED and skips_bids(engine, ask.seat)
    return is_skipped and ask.seat not in engine.state.stand_ins


def close_turns(engine: TableEngine) -> None:
    """Clear the strikes of those who played their turn, and act on anyone's last."""
    state = engine.state
    for seat, turn in list(state.redeeming.items()):
        if _is_played(engine, seat, turn):
            engine.emit(StrikesCleared(seat, _for_markets(engine, seat)))
    struck_out = [
        seat
        for seat, turn in state.missed.items()
        if state.strikes[seat] >= engine.times.strikes
        and seat in engine.still_in
        and _is_played(engine, seat, turn)
    ]
    if not struck_out:
        return
    if engine.terms.last_strike is LastStrike.FORFEIT:
        engine.begin_entry(How.TABLE)
        engine.dismiss(struck_out, Dismissal.STRIKES)
    elif seats := [seat for seat in struck_out if seat not in state.stand_ins]:
        engine.begin_entry(How.TABLE)
        engine.emit(*(stand_ins.beginning(engine, seat, Reason.STRUCK_OUT) for seat in seats))


def _is_played(engine: TableEngine, seat: int, turn: int) -> bool:
    # Ending the turn could end the game, which a seat on its last strike must not win.
    ask = engine.asks.get(seat)
    return engine.turn != turn or (ask is not None and ask.timing in (Timing.CLOSING, Timing.ROUND))
