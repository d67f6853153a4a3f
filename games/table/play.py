"""What players can do to a table: start it, move, and turn up."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from games.rulesets.base import Ask, Forfeit, Move, RuleViolation
from games.rulesets.orders import BaseOrders, Cause
from games.rulesets.phrase import phrase as _
from games.table import (
    fair_trades,
    flow,
    orders,
    pauses,
    reminders,
    seat_offers,
    stand_ins,
    strikes,
    votes,
)
from games.table.engine import How, TableEngine
from games.table.facts import (
    BidsMissed,
    CpusSeated,
    Dismissal,
    EndTimed,
    Forfeited,
    Ordered,
    OrderGiven,
    Return,
    TableFact,
)
from games.table.moves import (
    AskPause,
    CallItADay,
    ComeBack,
    GiveFinalCall,
    GiveTime,
    KeepPlaying,
    LeaveToStandIn,
    NotReady,
    OfferSeat,
    Ready,
    Remind,
    TableMove,
    WithdrawSeat,
)
from games.table.orders_state import OrdersState
from games.table.state import Motion

_PAUSE_MOVES = (Ready(), NotReady(), GiveFinalCall())
_VOTE_MOVES = (AskPause(), KeepPlaying(), CallItADay())


def start(engine: TableEngine, cpus: Sequence[int] = (), order_was_given: bool = False) -> None:
    engine.begin_entry(How.TABLE)
    if order_was_given:
        engine.emit(OrderGiven())
    if cpus:
        engine.emit(CpusSeated(tuple(cpus)))
    engine.record(engine.ruleset.begin(engine.game, engine.chance))
    if minutes := engine.ruleset.minute_limit(engine.game):
        engine.emit(EndTimed(engine.now + timedelta(minutes=minutes) / engine.terms.speed))
    flow.advance(engine)


def decision_id(ask: Ask) -> str:
    return f"{ask.seat}-{ask.id}"


def move(
    engine: TableEngine, seat: int, wanted: Move, decision: str | None = None, how: How = How.HAND
) -> None:
    """Play a seat's move and all that follows it, or refuse and change nothing."""
    require_in_play(engine, seat)
    _require_own_seat(engine, seat, wanted)
    if isinstance(wanted, ComeBack):
        engine.begin_entry(How.HAND, seat)
        stand_ins.end(engine, seat, Return.BACK)
    elif isinstance(wanted, TableMove):
        fact = _decide_table_move(engine, seat, wanted)
        engine.begin_entry(How.HAND, seat)
        engine.emit(fact)
    else:
        wait = engine.times.orders.to_choose if engine.market is None else None
        _play_game_move(engine, seat, wanted, decision, how)
        orders.wait_for_player(engine, seat, wait)
    _note_presence(engine, seat)
    flow.advance(engine)


def move_for_stand_in(
    engine: TableEngine, seat: int, wanted: Move, cause: Cause | None = None
) -> None:
    """`cause` is the standing order that chose the move, if one did."""
    ask = engine.asks.get(seat)
    _play_game_move(engine, seat, wanted, decision_id(ask) if ask else None, How.STAND_IN)
    if cause:
        engine.emit(Ordered(cause))
    flow.advance(engine)


def follow_away(engine: TableEngine, away_until: Mapping[int, datetime]) -> None:
    """Bring the stand-ins into line with who is away now, and until when."""
    if changes := stand_ins.away_changes(engine, away_until):
        # All at once, so that two who come back together both have their votes.
        for seat, until in changes.items():
            engine.begin_entry(How.TABLE, seat)
            stand_ins.set_away(engine, seat, until)
        flow.advance(engine)


def visit(engine: TableEngine, seat: int) -> None:
    """A player has opened the table."""
    if awaits_visit(engine, seat):
        flow.advance_after(engine, lambda: _note_presence(engine, seat), seat)


def awaits_visit(engine: TableEngine, seat: int) -> bool:
    """Whether a visit would change anything."""
    hold = engine.state.hold
    held = bool(hold and seat in hold.seats)
    return not engine.over and (
        held or seat in engine.orders_states or strikes.skips_bids(engine, seat)
    )


def give_orders(
    engine: TableEngine, seat: int, given: BaseOrders, *, visiting: bool
) -> OrdersState[Any]:
    """Replace a seat's standing orders. The log shows nothing of it."""
    require_in_play(engine, seat)
    book = engine.ruleset.order_book
    assert book is not None
    orders_state = OrdersState(given, book.premise(engine.ruleset.view(engine.game, seat)))
    engine.orders_states.pop(seat, None)
    if not book.is_idle(given):
        engine.orders_states[seat] = orders_state
        orders.renew(engine, seat, visiting=visiting)
        if visiting:
            note_choice(engine, seat)
        else:
            flow.advance_after(engine)
    return orders_state


def note_choice(engine: TableEngine, seat: int) -> None:
    """The player has directed their orders, and needs only the time to change their mind."""
    orders.wait_for_player(engine, seat, engine.times.orders.to_look)
    flow.advance_after(engine)


def close_seats(engine: TableEngine, seats: list[int], why: Dismissal = Dismissal.ACCOUNT) -> None:
    """Forfeit the seats of someone whose account is going, or who abandons a local game."""
    if not engine.over and (seats := [seat for seat in seats if seat in engine.still_in]):
        engine.begin_entry(How.TABLE)
        engine.dismiss(seats, why)
        flow.advance(engine)


def legal(engine: TableEngine, seat: int) -> list[Move]:
    if engine.over or seat not in engine.people:
        return []
    leaving = [option for option in (LeaveToStandIn(),) if _allows(engine, seat, option)]
    if seat in engine.state.stand_ins:
        return [ComeBack(), *leaving, Forfeit()]
    in_game = [] if engine.state.pause else engine.ruleset.legal(engine.game, seat)
    if engine.terms.fair_trades:
        in_game = [option for option in in_game if fair_trades.allows(engine, seat, option)]
    at_table = [
        *(_PAUSE_MOVES if engine.state.pause else _VOTE_MOVES),
        *seat_offers.candidates(engine),
    ]
    return [
        *[option for option in in_game if not isinstance(option, Forfeit)],
        *[option for option in at_table if _allows(engine, seat, option)],
        *[option for option in reminders.options(engine, seat) if _allows(engine, seat, option)],
        *leaving,
        Forfeit(),
    ]


def require_in_play(engine: TableEngine, seat: int | None = None) -> None:
    if engine.over:
        raise RuleViolation(_("This game is over."))
    if seat is not None and seat not in engine.still_in:
        raise RuleViolation(_("That seat is out of the game."))


def _require_own_seat(engine: TableEngine, seat: int, wanted: Move) -> None:
    if seat not in engine.state.stand_ins:
        if isinstance(wanted, ComeBack):
            raise RuleViolation(_("You are already playing your own seat."))
    elif not isinstance(wanted, ComeBack | LeaveToStandIn | Forfeit):
        raise RuleViolation(_("A stand-in is playing for you. Come back first."))


def _play_game_move(
    engine: TableEngine, seat: int, wanted: Move, decision: str | None, how: How
) -> None:
    if not isinstance(wanted, Forfeit):
        _require_unpaused(engine)
    ask = engine.asks.get(seat) if wanted.answers_ask else None
    if wanted.answers_ask and decision != (ask and decision_id(ask)):
        if decision is None:
            raise RuleViolation(_("Say which decision this move answers."), "stale")
        raise RuleViolation(_("That decision has passed. Here is the game as it stands."), "stale")
    turn = engine.turn
    tallies = fair_trades.vet(engine, seat, wanted)
    facts = engine.ruleset.decide(engine.game, seat, wanted, engine.chance)
    engine.begin_entry(how, seat)
    engine.record(facts)
    engine.emit(*tallies)
    if isinstance(wanted, Forfeit):
        engine.emit(Forfeited((seat,)))
    if strikes.is_struck_out(engine, seat):
        return
    strikes.note_move(engine, seat, turn)
    if ask:
        strikes.note_answer(engine, ask)


def _decide_table_move(engine: TableEngine, seat: int, wanted: TableMove) -> TableFact:
    match wanted:
        case Ready() | NotReady():
            return pauses.set_ready(engine, seat, isinstance(wanted, Ready))
        case GiveFinalCall():
            return pauses.give_final_call(engine, seat)
        case Remind(to):
            return reminders.remind(engine, seat, to)
        case GiveTime(to):
            return reminders.give_time(engine, seat, to)
        case LeaveToStandIn():
            return stand_ins.leave(engine, seat)
        case WithdrawSeat():
            return seat_offers.withdraw(engine, seat, wanted.seat)
    _require_unpaused(engine)
    match wanted:
        case AskPause(return_at):
            return votes.support(engine, seat, Motion.PAUSE, return_at)
        case CallItADay():
            return votes.support(engine, seat, Motion.FINISH)
        case OfferSeat():
            return seat_offers.support(engine, seat, wanted.seat)
    return votes.oppose(engine, seat)


def _allows(engine: TableEngine, seat: int, option: TableMove) -> bool:
    try:
        _decide_table_move(engine, seat, option)
    except RuleViolation:
        return False
    return True


def _require_unpaused(engine: TableEngine) -> None:
    if engine.state.pause:
        raise RuleViolation(_("The game is paused. It goes on when everyone is ready."))


def _note_presence(engine: TableEngine, seat: int) -> None:
    if strikes.skips_bids(engine, seat):
        engine.emit(BidsMissed(seat, 0))
    pauses.stop_holding_for(engine, seat)
    orders.renew(engine, seat)
