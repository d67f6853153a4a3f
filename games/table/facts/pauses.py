"""Votes and pauses."""

from msgspec.structs import replace

from games.table.facts.base import TableFact
from games.table.state import (
    FinalCall,
    Hold,
    Motion,
    Pause,
    TableState,
    Vote,
)


def change_pause(state: TableState, **changes: object) -> None:
    assert state.pause is not None
    state.pause = replace(state.pause, **changes)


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
        change_pause(state, ready=(*others, self.seat) if self.ready else others)


class ReturnDateCame(TableFact, frozen=True, tag="table_return_date_came"):
    def apply(self, state: TableState) -> None:
        change_pause(state, return_came=True)


class SafeDaysEnded(TableFact, frozen=True, tag="table_safe_days_ended"):
    def apply(self, state: TableState) -> None:
        change_pause(state, seats_safe=False)


class FinalCallGiven(TableFact, frozen=True, tag="table_final_call_given"):
    call: FinalCall

    def apply(self, state: TableState) -> None:
        change_pause(state, final_call=self.call)


class Resumed(TableFact, frozen=True, tag="table_resumed"):
    def apply(self, state: TableState) -> None:
        state.pause = None


class HoldChanged(TableFact, frozen=True, tag="table_hold_changed"):
    hold: Hold | None

    def apply(self, state: TableState) -> None:
        state.hold = self.hold
