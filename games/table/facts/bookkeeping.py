"""A table's seats, clocks and tallies."""

from datetime import datetime, timedelta

from games.rulesets.orders import Cause
from games.table.facts.base import TableFact
from games.table.state import (
    Bidding,
    Clock,
    KeptClock,
    TableState,
    TradeTally,
)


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
