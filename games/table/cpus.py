"""When a CPU or a stand-in moves. What it plays is thought out away from the table."""

from datetime import datetime, timedelta

from games.rulesets.base import Timing
from games.table.engine import TableEngine

# Time for people to take in the move before: a token's walk, a deed bought, a bid.
SECONDS_BEFORE = {
    Timing.TURN: 1.2,
    Timing.ROUND: 1.2,
    Timing.CLOSING: 1.0,
    Timing.OFF_TURN: 1.0,
    Timing.OPEN: 0.7,
    Timing.SEALED: 0.4,
    Timing.MARKET: 0.4,
}
SECONDS_OVER_AN_OFFER = 1.2
HURRY = 20


def awaited(engine: TableEngine) -> list[int]:
    """The CPUs and stand-ins that have something to answer, in the order in which they do."""
    state = engine.state
    if not (state.cpus or state.stand_ins) or engine.over or state.is_stopped:
        return []
    return list(filter(engine.is_automatic, dict.fromkeys(engine.ruleset.awaited(engine.game))))


def wake_at(engine: TableEngine, *, fast: bool) -> datetime | None:
    if not (seats := awaited(engine)):
        return None
    ask = engine.asks.get(seats[0])
    wait = timedelta(seconds=SECONDS_BEFORE[ask.timing] if ask else SECONDS_OVER_AN_OFFER)
    return engine.now + wait / engine.terms.speed / (HURRY if fast or not engine.live else 1)
