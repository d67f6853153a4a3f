"""Undoes what an outage cost at a table: strikes, missed bids and seats."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.rulesets.chance import Chance, commitment
from games.table import codec, flow, orders, pauses
from games.table.engine import How, TableEngine
from games.table.facts import BidsTakenBack, Restored, SeatsPutBack, StrikesTakenBack
from games.table.unfair_misses import Loss, Misses


def put_back(
    engine: TableEngine,
    before: TableEngine,
    loss: Loss,
    seats: Sequence[int],
    seed: str,
    chance: Chance,
) -> None:
    """Return to `before`, the table just before the loss. `take_back` then carries on from it.

    Chance comes from a new seed, since the old one may have been revealed, or its next rolls seen.
    """
    now, was_paused = engine.now, engine.state.pause is not None
    state = replace(before.state, clocks={}, saved={}, vote=None, bidding=None, seed=seed)
    if state.ends_at and not state.is_stopped:
        state.ends_at += now - loss.at
    if state.pause and (call := state.pause.final_call):
        call = replace(call, started=now, until=pauses.final_call_deadline(engine))
        state.pause = replace(state.pause, final_call=call)
    engine.begin_entry(How.TABLE)
    engine.restore(Restored(codec.encode((state, before.game))), chance)
    engine.emit(SeatsPutBack(tuple(seats), loss.move - 1, commitment(seed)))
    for seat in engine.orders_states:
        orders.renew(engine, seat, visiting=False)
    if state.pause:
        return
    # Nobody is expecting this, so no short clock may start before its player is there.
    if was_paused or engine.terms.local:
        pauses.begin(engine)
    else:
        pauses.end_hold(engine)
        pauses.hold_for_absent(engine)


def take_back(engine: TableEngine, misses: Misses) -> None:
    state = engine.state
    if not engine.entries:
        engine.begin_entry(How.TABLE)
    for seat, turns in misses.strikes.items():
        engine.emit(StrikesTakenBack(seat, tuple(turns), max(0, state.strikes[seat] - len(turns))))
    for seat, moves in misses.bids.items():
        engine.emit(BidsTakenBack(seat, tuple(moves), max(0, state.missed_bids[seat] - len(moves))))
    flow.advance(engine)
