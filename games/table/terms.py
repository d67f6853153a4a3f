"""What a room agreed to, and how long everything lasts under it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time, timedelta
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from games.rulesets.base import Timing
from games.table.grace import QuietHours, weekends_in

TURN_HOURS = (8, 12, 24, 48)
LIVE_CLOCK = timedelta(seconds=90)
SEATS_SAFE = timedelta(days=14)
FINAL_CALL = timedelta(hours=48)
BETWEEN_REMINDERS = timedelta(hours=6)
LONGEST_AWAY = timedelta(days=30)
RETURN_TIME = time(9)
"""Of a day that is picked for coming back, in its player's zone."""


class Mode(StrEnum):
    DAYS = "days"
    LIVE = "live"


class LastStrike(StrEnum):
    FORFEIT = "forfeit"
    STAND_IN = "stand_in"


class Terms(Struct, frozen=True):
    mode: Mode = Mode.DAYS
    turn_hours: int = 24
    grace: bool = False
    speed: float = 1
    """Divides every duration, for demos and tests."""
    local: bool = False
    """Everyone is at one device, so nothing takes a vote and a pause costs nobody a seat."""
    timed: bool = True
    weekend_zone: str = ""
    fair_trades: bool = False
    seat_links: bool = True
    strict: bool = False
    """Everyone plays their own seat."""
    last_strike: LastStrike = LastStrike.FORFEIT

    @property
    def weekends(self) -> QuietHours | None:
        """When every clock at the table stands still. A demo's never do."""
        return weekends_in(self.weekend_zone) if self.speed == 1 else None

    @property
    def allows_stand_ins(self) -> bool:
        return not (self.local or self.strict)

    @property
    def allows_away(self) -> bool:
        """Whether a stand-in plays for someone who is away."""
        return self.mode is Mode.DAYS and self.allows_stand_ins


@dataclass(frozen=True)
class OrderTimes:
    visit: timedelta
    """How long a visit lasts after the player opens the table or moves."""
    step_in: timedelta
    """How long orders wait for a player who is at the table."""
    beat: timedelta
    """Between the moves of a turn, while anyone is watching."""
    to_look: timedelta
    """Between markets, how long orders wait for a player who is there with nothing to choose."""
    to_choose: timedelta
    """And for one who could build, or who is playing by hand."""
    unseen_offer: timedelta
    margin: timedelta
    """However they are held back, orders play this long before the deadline."""


@dataclass(frozen=True)
class Timetable:
    clocks: Mapping[Timing, timedelta]
    strikes: int
    vote: timedelta
    least_after_outage: timedelta
    least_after_wait: timedelta
    least_after_pause: timedelta
    small_raises: timedelta
    seats_safe: timedelta
    final_call: timedelta
    longest_pause: timedelta
    longest_hold: timedelta
    between_reminders: timedelta
    orders: OrderTimes


@lru_cache(maxsize=64)
def timetable(terms: Terms) -> Timetable:
    def span(**length: float) -> timedelta:
        return timedelta(**length) / terms.speed

    live = terms.mode is Mode.LIVE
    if live:
        clocks = {
            **dict.fromkeys((Timing.TURN, Timing.CLOSING, Timing.ROUND), LIVE_CLOCK / terms.speed),
            Timing.SEALED: span(seconds=30),
            Timing.MARKET: span(seconds=45),
            Timing.OPEN: span(seconds=10),
            Timing.OFF_TURN: span(seconds=60),
        }
    else:
        clocks = dict.fromkeys(Timing, span(hours=terms.turn_hours))
        clocks[Timing.CLOSING] = span(minutes=2)
    return Timetable(
        clocks=clocks,
        strikes=3 if live else 2,
        vote=span(seconds=30) if live else span(days=7),
        least_after_outage=span(seconds=30) if live else span(hours=1),
        least_after_wait=span(seconds=15),
        least_after_pause=span(seconds=30),
        small_raises=span(minutes=2),
        seats_safe=SEATS_SAFE / terms.speed,
        final_call=FINAL_CALL / terms.speed,
        longest_pause=span(days=365),
        longest_hold=span(hours=24),
        between_reminders=BETWEEN_REMINDERS / terms.speed,
        orders=OrderTimes(
            visit=span(seconds=30) if live else span(minutes=5),
            step_in=span(seconds=15) if live else span(minutes=2),
            beat=span(seconds=2),
            to_look=span(seconds=5) if live else span(seconds=15),
            to_choose=span(seconds=15) if live else span(seconds=60),
            unseen_offer=span(seconds=30) if live else span(hours=min(3, terms.turn_hours / 4)),
            margin=span(seconds=10) if live else span(hours=1),
        ),
    )
