"""Stand-ins, and seats that change hands."""

from datetime import datetime
from enum import StrEnum

from msgspec.structs import replace

from games.table.facts.base import TableFact
from games.table.state import (
    Arrival,
    StandIn,
    TableState,
)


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
