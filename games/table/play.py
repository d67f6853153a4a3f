"""What players can do to a table: start it, move, and turn up."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from games.rulesets.base import Ask, Forfeit, Move, Refusal
from games.rulesets.orders import BaseOrders
from games.rulesets.phrase import phrase as _
from games.table import flow, orders, pauses, strikes, votes
from games.table.desk import Desk, How
from games.table.facts import BidsMissed, CpusSeated, Dismissal, EndTimed, Forfeited, TableFact
from games.table.mandate import Mandate
from games.table.moves import (
    AskPause,
    CallItADay,
    GiveFinalCall,
    KeepPlaying,
    NotReady,
    Ready,
    TableMove,
)
from games.table.state import Motion

_PAUSE_MOVES = (Ready(), NotReady(), GiveFinalCall())
_VOTE_MOVES = (AskPause(), KeepPlaying(), CallItADay())


def start(desk: Desk, cpus: Sequence[int] = ()) -> None:
    desk.begin_entry(How.TABLE)
    if cpus:
        desk.emit(CpusSeated(tuple(cpus)))
    desk.record(desk.ruleset.begin(desk.game, desk.chance))
    if minutes := desk.ruleset.minute_limit(desk.game):
        desk.emit(EndTimed(desk.now + timedelta(minutes=minutes) / desk.terms.speed))
    flow.carry_on(desk)


def decision_id(ask: Ask) -> str:
    return f"{ask.seat}-{ask.id}"


def move(
    desk: Desk, seat: int, wanted: Move, decision: str | None = None, how: How = How.HAND
) -> None:
    """Play a seat's move and all that follows it, or refuse and change nothing."""
    require_in_play(desk, seat)
    if isinstance(wanted, TableMove):
        fact = _decide_table_move(desk, seat, wanted)
        desk.begin_entry(How.HAND, seat)
        desk.emit(fact)
    else:
        _play_game_move(desk, seat, wanted, decision, how)
    _note_presence(desk, seat)
    flow.carry_on(desk)


def visit(desk: Desk, seat: int) -> None:
    """A player has opened the table."""
    if awaits_visit(desk, seat):
        flow.go_on(desk, lambda: _note_presence(desk, seat), seat)


def awaits_visit(desk: Desk, seat: int) -> bool:
    """Whether a visit would change anything."""
    hold = desk.table.hold
    held = bool(hold and seat in hold.seats)
    return not desk.over and (held or seat in desk.mandates or strikes.skips_bids(desk, seat))


def give_orders(desk: Desk, seat: int, given: BaseOrders, *, visiting: bool) -> Mandate[Any]:
    """Replace a seat's standing orders. The log shows nothing of it."""
    require_in_play(desk, seat)
    book = desk.ruleset.order_book
    assert book is not None
    mandate = Mandate(given, book.premise(desk.ruleset.view(desk.game, seat)))
    desk.mandates.pop(seat, None)
    if not book.is_idle(given):
        desk.mandates[seat] = mandate
        orders.renew(desk, seat, visiting=visiting)
        flow.go_on(desk)
    return mandate


def close_seats(desk: Desk, seats: list[int], why: Dismissal = Dismissal.ACCOUNT) -> None:
    """Forfeit the seats of someone whose account is going, or who abandons a local game."""
    if not desk.over and (seats := [seat for seat in seats if seat in desk.still_in]):
        desk.begin_entry(How.TABLE)
        desk.dismiss(seats, why)
        flow.carry_on(desk)


def legal(desk: Desk, seat: int) -> list[Move]:
    if desk.over or seat not in desk.voters:
        return []
    in_game = [] if desk.table.pause else desk.ruleset.legal(desk.game, seat)
    at_table = _PAUSE_MOVES if desk.table.pause else _VOTE_MOVES
    return [
        *[option for option in in_game if not isinstance(option, Forfeit)],
        *[option for option in at_table if _allows(desk, seat, option)],
        Forfeit(),
    ]


def require_in_play(desk: Desk, seat: int | None = None) -> None:
    if desk.over:
        raise Refusal(_("This game is over."))
    if seat is not None and seat not in desk.still_in:
        raise Refusal(_("That seat is out of the game."))


def _play_game_move(desk: Desk, seat: int, wanted: Move, decision: str | None, how: How) -> None:
    if not isinstance(wanted, Forfeit):
        _require_unpaused(desk)
    ask = desk.asks.get(seat) if wanted.answers_ask else None
    if wanted.answers_ask and decision != (ask and decision_id(ask)):
        if decision is None:
            raise Refusal(_("Say which decision this move answers."), "stale")
        raise Refusal(_("That decision has passed. Here is the game as it stands."), "stale")
    turn = desk.turn
    facts = desk.ruleset.decide(desk.game, seat, wanted, desk.chance)
    desk.begin_entry(how, seat)
    desk.record(facts)
    if isinstance(wanted, Forfeit):
        desk.emit(Forfeited((seat,)))
    strikes.note_move(desk, seat, turn)
    if ask:
        strikes.note_answer(desk, ask)


def _decide_table_move(desk: Desk, seat: int, wanted: TableMove) -> TableFact:
    match wanted:
        case Ready() | NotReady():
            return pauses.set_ready(desk, seat, isinstance(wanted, Ready))
        case GiveFinalCall():
            return pauses.give_final_call(desk, seat)
    _require_unpaused(desk)
    match wanted:
        case AskPause(return_at):
            return votes.support(desk, seat, Motion.PAUSE, return_at)
        case CallItADay():
            return votes.support(desk, seat, Motion.FINISH)
    return votes.oppose(desk, seat)


def _allows(desk: Desk, seat: int, option: TableMove) -> bool:
    try:
        _decide_table_move(desk, seat, option)
    except Refusal:
        return False
    return True


def _require_unpaused(desk: Desk) -> None:
    if desk.table.pause:
        raise Refusal(_("The game is paused. It goes on when everyone is ready."))


def _note_presence(desk: Desk, seat: int) -> None:
    if strikes.skips_bids(desk, seat):
        desk.emit(BidsMissed(seat, 0))
    pauses.stop_holding_for(desk, seat)
    orders.renew(desk, seat)
