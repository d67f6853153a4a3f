"""Timeouts and strikes, and making up for those of a declared outage."""

from collections.abc import Iterable
from enum import StrEnum

from games.rulesets.base import Fact, Timing
from games.table.facts.base import TableFact
from games.table.state import (
    TableState,
)


def _lower_strikes(state: TableState, seat: int, left: int, undone: tuple[int, ...] = ()) -> None:
    state.strikes[seat] = left
    markets = [turn for turn in state.missed_markets.pop(seat, ()) if turn not in undone]
    if kept := markets[:left]:
        state.missed_markets[seat] = tuple(kept)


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
