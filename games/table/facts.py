"""What happens to a table. Each fact carries its own result, so applying it needs no rule."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from games.rulesets.base import Fact, Timing
from games.rulesets.orders import Cause
from games.table.state import (
    Arrival,
    Bidding,
    Clock,
    FinalCall,
    Hold,
    KeptClock,
    Motion,
    Pause,
    Reminder,
    StandIn,
    TableState,
    TradeTally,
    Vote,
)


class TableFact(Fact, frozen=True, omit_defaults=True):
    def apply(self, state: TableState) -> None:
        """Facts that only explain something change nothing."""


def _change_pause(state: TableState, **changes: object) -> None:
    assert state.pause is not None
    state.pause = replace(state.pause, **changes)


def _lower_strikes(state: TableState, seat: int, left: int, undone: tuple[int, ...] = ()) -> None:
    state.strikes[seat] = left
    markets = [turn for turn in state.missed_markets.pop(seat, ()) if turn not in undone]
    if kept := markets[:left]:
        state.missed_markets[seat] = tuple(kept)


# Bookkeeping


class Drawn(TableFact, frozen=True, tag="table_drawn"):
    total: int

    def apply(self, state: TableState) -> None:
        state.draws = self.total


class CpusSeated(TableFact, frozen=True, tag="table_cpus_seated"):
    seats: tuple[int, ...]

    def apply(self, state: TableState) -> None:
        state.cpus = self.seats


class OrderGiven(TableFact, frozen=True, tag="table_order_given"):
    """The players sit in the order in which they were seated, and not as the seed drew them."""


class Forfeited(TableFact, frozen=True, tag="table_forfeited"):
    """These seats left, or were made to, rather than going out in play."""

    seats: tuple[int, ...]

    def apply(self, state: TableState) -> None:
        state.forfeited += self.seats


class ClocksSet(TableFact, frozen=True, tag="table_clocks_set"):
    clocks: dict[int, Clock]
    saved: dict[str, timedelta] = {}
    kept: dict[int, KeptClock] = {}

    def apply(self, state: TableState) -> None:
        state.clocks = dict(self.clocks)
        state.saved = dict(self.saved)
        state.kept = dict(self.kept)


class BiddingTimed(TableFact, frozen=True, tag="table_bidding_timed"):
    bidding: Bidding | None

    def apply(self, state: TableState) -> None:
        state.bidding = self.bidding


class EndTimed(TableFact, frozen=True, tag="table_end_timed"):
    at: datetime | None

    def apply(self, state: TableState) -> None:
        state.ends_at = self.at


class Ordered(TableFact, frozen=True, tag="table_ordered"):
    """Which standing order made this move. Only its owner is told."""

    cause: Cause


class TradesTallied(TableFact, frozen=True, tag="table_trades_tallied"):
    seat: int
    tally: TradeTally

    def apply(self, state: TableState) -> None:
        state.trades[self.seat] = self.tally


class LeadTaken(TableFact, frozen=True, tag="table_lead_taken"):
    """By what the players won from each other in this move, and not by any routine gain."""

    seat: int
    former: int


# Timeouts and strikes


class TimedOut(TableFact, frozen=True, tag="table_timed_out"):
    """A clock ran out that costs no strike."""

    seat: int
    timing: Timing


class BidsMissed(TableFact, frozen=True, tag="table_bids_missed"):
    seat: int
    in_a_row: int

    def apply(self, state: TableState) -> None:
        state.missed_bids[self.seat] = self.in_a_row


class Struck(TableFact, frozen=True, tag="table_struck"):
    seat: int
    turn: int
    strikes: int
    limit: int
    at_market: bool = False

    def apply(self, state: TableState) -> None:
        state.strikes[self.seat] = self.strikes
        if self.at_market:
            state.missed_markets[self.seat] = (*state.missed_markets.get(self.seat, ()), self.turn)
        state.missed[self.seat] = self.turn
        state.redeeming.pop(self.seat, None)


class Redeeming(TableFact, frozen=True, tag="table_redeeming"):
    seat: int
    turn: int

    def apply(self, state: TableState) -> None:
        state.redeeming[self.seat] = self.turn


class Attended(TableFact, frozen=True, tag="table_attended"):
    seat: int
    turn: int

    def apply(self, state: TableState) -> None:
        state.attended[self.seat] = self.turn


class StrikesCleared(TableFact, frozen=True, tag="table_strikes_cleared"):
    seat: int
    left: int = 0

    def apply(self, state: TableState) -> None:
        _lower_strikes(state, self.seat, self.left)
        state.redeeming.pop(self.seat, None)


class Dismissal(StrEnum):
    STRIKES = "strikes"
    FINAL_CALL = "final_call"
    MODERATOR = "moderator"
    ACCOUNT = "account"
    ABANDONED = "abandoned"
    TWO_SEATS = "two_seats"


class Dismissed(TableFact, frozen=True, tag="table_dismissed"):
    """Why the table is about to forfeit these seats."""

    seats: tuple[int, ...]
    why: Dismissal

    def apply(self, state: TableState) -> None:
        state.dismissed |= dict.fromkeys(self.seats, self.why)


# Stand-ins


class StandInBegan(TableFact, frozen=True, tag="table_stand_in_began"):
    seat: int
    stand_in: StandIn

    def apply(self, state: TableState) -> None:
        state.stand_ins[self.seat] = self.stand_in
        state.stood_in.setdefault(self.seat, 0)


class ReturnMoved(TableFact, frozen=True, tag="table_return_moved"):
    seat: int
    until: datetime

    def apply(self, state: TableState) -> None:
        state.stand_ins[self.seat] = replace(state.stand_ins[self.seat], until=self.until)


class Return(StrEnum):
    BACK = "back"
    STRIKE_UNDONE = "strike_undone"
    NEW_PLAYER = "new_player"


class StandInEnded(TableFact, frozen=True, tag="table_stand_in_ended"):
    seat: int
    why: Return
    turns: int
    """Those that count as the stand-in's."""

    def apply(self, state: TableState) -> None:
        del state.stand_ins[self.seat]
        state.offered.pop(self.seat, None)
        state.stood_in[self.seat] += self.turns


class WentOut(TableFact, frozen=True, tag="table_went_out"):
    """Only for a seat that has had a stand-in, whose share of its game is counted up to here."""

    seat: int
    turn: int

    def apply(self, state: TableState) -> None:
        state.went_out[self.seat] = self.turn


class OfferDeclined(TableFact, frozen=True, tag="table_offer_declined"):
    """Why this seat's stand-in has just rejected an offer."""

    seat: int


class WaitChanged(TableFact, frozen=True, tag="table_wait_changed"):
    since: datetime | None

    def apply(self, state: TableState) -> None:
        state.waiting_since = self.since


# Seats that change hands


class SeatOffered(TableFact, frozen=True, tag="table_seat_offered"):
    seat: int
    at: datetime

    def apply(self, state: TableState) -> None:
        state.offered[self.seat] = self.at


class SeatWithdrawn(TableFact, frozen=True, tag="table_seat_withdrawn"):
    seat: int
    by: int

    def apply(self, state: TableState) -> None:
        del state.offered[self.seat]


class Parting(StrEnum):
    GIVEN = "given"
    OFFERED = "offered"
    TWO_SEATS = "two_seats"
    """Signing in showed that its player had sat in another seat."""


class SeatLeft(TableFact, frozen=True, tag="table_seat_left"):
    """It is in the last move that is told in the name of the seat's old player."""

    seat: int
    why: Parting


class SeatTaken(TableFact, frozen=True, tag="table_seat_taken"):
    """Nothing that the old player missed counts against the new one."""

    seat: int
    arrival: Arrival

    def apply(self, state: TableState) -> None:
        seat = self.seat
        state.arrivals[seat] = self.arrival
        state.strikes[seat] = state.missed_bids[seat] = 0
        for by_seat in state.missed, state.missed_markets, state.redeeming:
            by_seat.pop(seat, None)
        state.reminders.pop(seat, None)
        state.given_time.pop(seat, None)
        if seat in state.stood_in:
            state.stood_in[seat] = 0
        if vote := state.vote:
            state.vote = replace(vote, agreed=tuple(one for one in vote.agreed if one != seat))


# Votes and pauses


class VoteCalled(TableFact, frozen=True, tag="table_vote_called"):
    vote: Vote
    turn: int

    def apply(self, state: TableState) -> None:
        state.vote = self.vote
        state.asked[asked_key(self.vote.motion, self.vote.by)] = self.turn


def asked_key(motion: Motion, seat: int) -> str:
    return f"{motion}:{seat}"


class Agreed(TableFact, frozen=True, tag="table_agreed"):
    seat: int
    motion: Motion

    def apply(self, state: TableState) -> None:
        assert state.vote is not None
        state.vote = replace(state.vote, agreed=(*state.vote.agreed, self.seat))


class VoteEnded(TableFact, frozen=True, tag="table_vote_ended"):
    motion: Motion
    carried: bool = False
    opposed_by: int | None = None

    def apply(self, state: TableState) -> None:
        state.vote = None


class Paused(TableFact, frozen=True, tag="table_paused"):
    pause: Pause

    def apply(self, state: TableState) -> None:
        state.pause = self.pause
        state.hold = None


class ReadyChanged(TableFact, frozen=True, tag="table_ready_changed"):
    seat: int
    ready: bool

    def apply(self, state: TableState) -> None:
        assert state.pause is not None
        others = tuple(seat for seat in state.pause.ready if seat != self.seat)
        _change_pause(state, ready=(*others, self.seat) if self.ready else others)


class ReturnDateCame(TableFact, frozen=True, tag="table_return_date_came"):
    def apply(self, state: TableState) -> None:
        _change_pause(state, return_came=True)


class SafeDaysEnded(TableFact, frozen=True, tag="table_safe_days_ended"):
    def apply(self, state: TableState) -> None:
        _change_pause(state, seats_safe=False)


class FinalCallGiven(TableFact, frozen=True, tag="table_final_call_given"):
    call: FinalCall

    def apply(self, state: TableState) -> None:
        _change_pause(state, final_call=self.call)


class Resumed(TableFact, frozen=True, tag="table_resumed"):
    def apply(self, state: TableState) -> None:
        state.pause = None


class HoldChanged(TableFact, frozen=True, tag="table_hold_changed"):
    hold: Hold | None

    def apply(self, state: TableState) -> None:
        state.hold = self.hold


# Reminders and more time


class Reminded(TableFact, frozen=True, tag="table_reminded"):
    seat: int
    reminder: Reminder

    def apply(self, state: TableState) -> None:
        state.reminders[self.seat] = self.reminder


class ReminderLost(TableFact, frozen=True, tag="table_reminder_lost"):
    """No nudge went out for it. It does not say why, since that may be a block."""

    seat: int
    tried: tuple[int, ...]

    def apply(self, state: TableState) -> None:
        state.reminders[self.seat] = replace(state.reminders[self.seat], only_for=self.tried)


class TimeGiven(TableFact, frozen=True, tag="table_time_given"):
    seat: int
    by: int
    turn: int
    length: timedelta
    deadline: datetime

    def apply(self, state: TableState) -> None:
        state.clocks[self.seat] = replace(state.clocks[self.seat], deadline=self.deadline)
        state.given_time[self.seat] = self.turn


class Extended(TableFact, frozen=True, tag="table_extended"):
    """New ends for the vote and the final call, where there are any."""

    vote_until: datetime | None = None
    final_call_until: datetime | None = None

    def apply(self, state: TableState) -> None:
        if state.vote and self.vote_until:
            state.vote = replace(state.vote, until=self.vote_until)
        if state.pause and state.pause.final_call and self.final_call_until:
            call = replace(state.pause.final_call, until=self.final_call_until)
            _change_pause(state, final_call=call)


class OutageCredited(TableFact, frozen=True, tag="table_outage_credited"):
    start: datetime
    end: datetime
    mattered: bool
    """Something would have run out, or nearly."""


class ClockStepped(TableFact, frozen=True, tag="table_clock_stepped"):
    """The server's clock jumped, and all that is timed jumps with it, but for a return date."""

    step: timedelta

    def apply(self, state: TableState) -> None:
        def moved(timed: Any, *names: str) -> Any:
            times = {name: at + self.step for name in names if (at := getattr(timed, name, None))}
            return timed and replace(timed, **times)

        state.clocks = {
            seat: moved(one, "started", "deadline") for seat, one in state.clocks.items()
        }
        state.reminders = {
            seat: moved(one, "at", "again_at") for seat, one in state.reminders.items()
        }
        state.kept = {seat: moved(one, "until") for seat, one in state.kept.items()}
        state.vote = moved(state.vote, "started", "until")
        state.hold = moved(state.hold, "started", "until")
        state.bidding = moved(state.bidding, "small_raises_until")
        state.pause = moved(state.pause, "started", "safe_until", "longest_until")
        if state.pause:
            _change_pause(state, final_call=moved(state.pause.final_call, "started", "until"))
        state.ends_at = state.ends_at and state.ends_at + self.step
        state.waiting_since = state.waiting_since and state.waiting_since + self.step


class NudgeFailed(TableFact, frozen=True, tag="table_nudge_failed"):
    """Why the seat's deadline is about to start again."""

    seat: int


class ModeratorGaveTime(TableFact, frozen=True, tag="table_moderator_gave_time"):
    minutes: int


# Making up for a declared outage


class StrikesTakenBack(TableFact, frozen=True, tag="table_strikes_taken_back"):
    seat: int
    turns: tuple[int, ...]
    left: int

    def apply(self, state: TableState) -> None:
        _lower_strikes(state, self.seat, self.left, self.turns)
        if not self.left:
            state.redeeming.pop(self.seat, None)
        if state.missed.get(self.seat) in self.turns:
            del state.missed[self.seat]


class BidsTakenBack(TableFact, frozen=True, tag="table_bids_taken_back"):
    seat: int
    moves: tuple[int, ...]
    left: int

    def apply(self, state: TableState) -> None:
        state.missed_bids[self.seat] = self.left


class Restored(TableFact, frozen=True, tag="table_restored"):
    """Replaces the state and the game. It holds every secret, and so must never get a sentence."""

    snapshot: str


class SeatsPutBack(TableFact, frozen=True, tag="table_seats_put_back"):
    """What everyone may know of a `Restored`. The moves after `back_to` no longer count."""

    seats: tuple[int, ...]
    back_to: int
    seed_hash: str


def undone_after(facts: Iterable[Fact]) -> int | None:
    """The move that these facts return the game to, if they put a seat back."""
    return next((fact.back_to for fact in facts if isinstance(fact, SeatsPutBack)), None)


# The end


class Ending(StrEnum):
    VOTE = "vote"
    ALL_GONE = "all_gone"
    ONLY_CPUS = "only_cpus"
    LONG_PAUSE = "long_pause"
    OUT_OF_TIME = "out_of_time"
    MODERATOR = "moderator"


class CalledOff(TableFact, frozen=True, tag="table_called_off"):
    """Why the game is about to be settled on the scores as they stand."""

    why: Ending


class Cleared(TableFact, frozen=True, tag="table_cleared"):
    """The game is over, so nothing is timed any more."""

    def apply(self, state: TableState) -> None:
        state.clocks, state.saved, state.kept = {}, {}, {}
        state.vote = state.pause = state.hold = state.bidding = state.ends_at = None
        state.waiting_since = None


TABLE_FACTS = tuple(TableFact.__subclasses__())
