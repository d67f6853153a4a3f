"""When a CPU moves. What it plays is up to the game, and is thought out away from the table."""

from datetime import datetime, timedelta

from games.rulesets.base import Timing
from games.table.desk import Desk

# Time for people to take in the move before: a token's walk, a deed bought, a bid.
SECONDS_BEFORE = {
    Timing.TURN: 1.2,
    Timing.ROUND: 1.2,
    Timing.CLOSING: 1.0,
    Timing.OFF_TURN: 1.0,
    Timing.OPEN: 0.7,
    Timing.SEALED: 0.4,
}
SECONDS_OVER_AN_OFFER = 1.2
HURRY = 20


def awaited(desk: Desk) -> list[int]:
    """The CPUs that have something to answer, in the order in which they do."""
    table = desk.table
    if not table.cpus or desk.over or table.pause or table.hold:
        return []
    return [seat for seat in dict.fromkeys(desk.ruleset.awaited(desk.game)) if seat in table.cpus]


def wake_at(desk: Desk, *, fast: bool) -> datetime | None:
    if not (seats := awaited(desk)):
        return None
    ask = desk.asks.get(seats[0])
    wait = timedelta(seconds=SECONDS_BEFORE[ask.timing] if ask else SECONDS_OVER_AN_OFFER)
    return desk.now + wait / desk.terms.speed / (HURRY if fast or not desk.live else 1)
