"""Everything that a table remembers, apart from the game on it."""

from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from games.rulesets.base import Timing
from games.table.grace import QuietHours


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINAL_CALL = "final_call"
    FINISHED = "finished"
    CLOSED = "closed"


class Motion(StrEnum):
    PAUSE = "pause"
    FINISH = "finish"
    OFFER_SEAT = "offer_seat"


class Reason(StrEnum):
    """Why a stand-in plays a seat."""

    AWAY = "away"
    LEFT = "left"
    STRUCK_OUT = "struck_out"


class StandIn(Struct, frozen=True, omit_defaults=True):
    reason: Reason
    since: int
    """How many turns of the game had begun when it took over."""
    until: datetime | None = None
    """When someone who is away comes back."""


class Clock(Struct, frozen=True, omit_defaults=True):
    name: str
    """Asks that give the same name share the clock, as the decisions of one turn do."""
    timing: Timing
    started: datetime
    deadline: datetime
    quiet: QuietHours | None = None


class KeptClock(Struct, frozen=True):
    """What was left of a clock when a stand-in took its seat."""

    name: str
    left: timedelta
    quiet: QuietHours | None
    until: datetime
    """A stand-in moves at once. If it has not by then, the table was stopped and not stalled."""


class Vote(Struct, frozen=True):
    motion: Motion
    by: int
    agreed: tuple[int, ...]
    started: datetime
    until: datetime
    return_at: datetime | None = None
    seat: int | None = None
    """The one that would be offered to a newcomer."""


class FinalCall(Struct, frozen=True):
    by: int
    started: datetime
    until: datetime


class Pause(Struct, frozen=True):
    started: datetime
    safe_until: datetime
    longest_until: datetime
    return_at: datetime | None = None
    ready: tuple[int, ...] = ()
    return_came: bool = False
    seats_safe: bool = True
    final_call: FinalCall | None = None


class Hold(Struct, frozen=True):
    """A live room's clocks, waiting for players to connect after a pause."""

    seats: tuple[int, ...]
    started: datetime
    until: datetime


class Reminder(Struct, frozen=True, omit_defaults=True):
    by: int
    at: datetime
    again_at: datetime
    """Nobody can remind the same seat before this."""
    ask: int | None
    """The id of the decision that was on the seat's clock, if one was."""
    only_for: tuple[int, ...] = ()
    """If it reached nobody, the seats that have tried in vain. Only they have to wait."""

    def holds_back(self, seat: int | None, now: datetime) -> bool:
        return now < self.again_at and (not self.only_for or seat in self.only_for)


class Bidding(Struct, frozen=True):
    ask: int
    small_raises_until: datetime | None


class Arrival(Struct, frozen=True):
    """When a seat's present player took it over."""

    round: int
    turn: int


class TradeTally(Struct, frozen=True):
    """What a seat's trades add up to, at a table that refuses lopsided ones."""

    lost: int = 0
    given: int = 0
    """The part of that loss which nothing that it got explains."""
    paid_for: tuple[str, ...] = ()
    """The things that have explained the rest."""


class TableState(Struct, omit_defaults=True):
    strikes: list[int]
    missed_bids: list[int]
    clocks: dict[int, Clock] = {}
    saved: dict[str, timedelta] = {}
    """Time left on the live clocks that have stopped, by name."""
    kept: dict[int, KeptClock] = {}
    missed: dict[int, int] = {}
    """The turn that safe moves are finishing, by seat."""
    missed_markets: dict[int, tuple[int, ...]] = {}
    """By seat, the turns of those strikes that only answering a market clears."""
    redeeming: dict[int, int] = {}
    """The turn that will clear a seat's strikes if it ends with no timeout."""
    attended: dict[int, int] = {}
    """The last shared turn in which each seat made a move."""
    asked: dict[str, int] = {}
    """The turn in which each seat last called each kind of vote."""
    reminders: dict[int, Reminder] = {}
    """The last that each seat was sent by another player."""
    given_time: dict[int, int] = {}
    """The turn in which each seat was last given more time."""
    vote: Vote | None = None
    pause: Pause | None = None
    hold: Hold | None = None
    bidding: Bidding | None = None
    ends_at: datetime | None = None
    draws: int = 0
    cpus: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()
    dismissed: dict[int, str] = {}
    """The `Dismissal` of each of them who did not choose to leave."""
    stand_ins: dict[int, StandIn] = {}
    stood_in: dict[int, int] = {}
    """For each seat that has had a stand-in, the turns that those which have ended lasted."""
    went_out: dict[int, int] = {}
    """The turn in which each of those seats went out."""
    waiting_since: datetime | None = None
    """Set while nothing is played because everyone is away."""
    offered: dict[int, datetime] = {}
    """The abandoned seats that a newcomer may take, and since when."""
    arrivals: dict[int, Arrival] = {}
    trades: dict[int, TradeTally] = {}
    seed: str = ""
    """Secret. It takes over from the table's own seed once a seat has been put back."""

    @classmethod
    def blank(cls, seats: int) -> "TableState":
        return cls(strikes=[0] * seats, missed_bids=[0] * seats)

    @property
    def is_stopped(self) -> bool:
        """Whether no clock runs and no CPU moves."""
        return bool(self.pause or self.hold or self.waiting_since)
