"""Plays whatever follows a move without a person."""

from collections.abc import Callable

from games.rulesets.base import Ask, Timing
from games.table import clocks, orders, pauses, strikes, votes
from games.table.desk import Desk, How
from games.table.facts import Cleared, Ending


def carry_on(desk: Desk) -> None:
    """Go on until the game waits for someone, and put them on the clock."""
    while not desk.over:
        _tend_table(desk)
        if desk.over or desk.table.pause or not _play_one(desk):
            break
    if desk.over:
        desk.emit(Cleared())
    else:
        clocks.wind(desk)


def go_on(desk: Desk, prompt: Callable[[], None] = lambda: None, seat: int | None = None) -> None:
    """Carry on after something that is not a move. It is logged only if it changed the table."""
    place = len(desk.entries)
    desk.begin_entry(How.TABLE, seat)
    prompt()
    carry_on(desk)
    if not desk.entries[place].facts:
        del desk.entries[place]


def play_safely(desk: Desk, seat: int, how: How) -> None:
    move = desk.ruleset.safe_move(desk.game, seat)
    desk.begin_entry(how, seat)
    desk.record(desk.ruleset.decide(desk.game, seat, move, desk.chance))


def _tend_table(desk: Desk) -> None:
    if desk.voters:
        pauses.resume_if_ready(desk)
    if not desk.table.pause:
        strikes.close_turns(desk)
    if not (desk.over or desk.voters):
        desk.call_off(Ending.ONLY_CPUS)
    if desk.over:
        return
    if hold := desk.table.hold:
        for gone in set(hold.seats).difference(desk.still_in):
            pauses.stop_holding_for(desk, gone)
    votes.count(desk)


def _play_one(desk: Desk) -> bool:
    for seat, ask in desk.asks.items():
        if seat in desk.table.cpus:
            continue
        if strikes.is_absent(desk, ask):
            play_safely(desk, seat, How.SAFE)
            return True
        if orders.play_one(desk, ask):
            return True
        if _ends_at_once(desk, ask):
            play_safely(desk, seat, How.TABLE)
            return True
    return False


def _ends_at_once(desk: Desk, ask: Ask) -> bool:
    """Over days nobody waits for End turn, unless its player is there with more to do."""
    if ask.timing is not Timing.CLOSING or desk.live or clocks.is_timed(desk, ask):
        return False
    last = desk.entries[-1]
    return not (ask.linger and last.how is How.HAND and last.seat == ask.seat)
