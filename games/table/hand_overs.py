"""A seat passes to a new player in the middle of a game. The table never learns who either is."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.table import flow, pauses, play, seat_offers, stand_ins
from games.table.engine import How, TableEngine
from games.table.facts import (
    ClocksSet,
    Dismissal,
    Parting,
    Return,
    SeatLeft,
    SeatTaken,
    VoteEnded,
)
from games.table.grace import QuietHours
from games.table.state import Arrival


def require_possible(engine: TableEngine, seat: int) -> None:
    seat_offers.require_seat_links(engine)
    play.require_in_play(engine, seat)
    if seat not in engine.people:
        raise RuleViolation(_("A CPU keeps its seat."))


def hand_over(engine: TableEngine, seat: int, why: Parting, quiet: QuietHours | None) -> None:
    """The old player's last move, and the newcomer's first. A sealed answer stays as it is."""
    require_possible(engine, seat)
    state = engine.state
    engine.begin_entry(How.HAND, seat)
    engine.emit(SeatLeft(seat, why))
    if state.vote and state.vote.by == seat:
        engine.emit(VoteEnded(state.vote.motion))
    engine.orders_states.pop(seat, None)
    if engine.quiet and quiet:
        engine.quiet = {**engine.quiet, seat: quiet}

    engine.begin_entry(How.HAND, seat)
    engine.emit(SeatTaken(seat, Arrival(*engine.ruleset.progress(engine.game))))
    if seat in state.stand_ins:
        stand_ins.end(engine, seat, Return.NEW_PLAYER)
    stand_ins.excuse_from_final_call(engine, seat)
    pauses.stop_holding_for(engine, seat)
    clocks = {other: clock for other, clock in state.clocks.items() if other != seat}
    saved = {name: left for name, left in state.saved.items() if not name.startswith(f"{seat}:")}
    engine.emit(ClocksSet(clocks, saved))
    flow.advance(engine)


def take_away(engine: TableEngine, seat: int) -> None:
    """Its player turns out to have sat in another seat. It is left to a stand-in if it can be."""
    engine.begin_entry(How.TABLE, seat)
    engine.emit(SeatLeft(seat, Parting.TWO_SEATS))
    engine.orders_states.pop(seat, None)
    if seat in engine.still_in and not engine.terms.allows_stand_ins:
        engine.dismiss([seat], Dismissal.TWO_SEATS)
    elif seat in engine.still_in and seat not in stand_ins.abandoned(engine):
        engine.emit(stand_ins.leave(engine, seat))
    flow.advance(engine)
