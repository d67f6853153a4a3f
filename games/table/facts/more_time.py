"""Reminders, and the ways in which a deadline moves."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from games.table.facts.base import TableFact
from games.table.facts.pauses import change_pause
from games.table.state import (
    Reminder,
    TableState,
)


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
            change_pause(state, final_call=call)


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
            change_pause(state, final_call=moved(state.pause.final_call, "started", "until"))
        state.ends_at = state.ends_at and state.ends_at + self.step
        state.waiting_since = state.waiting_since and state.waiting_since + self.step


class NudgeFailed(TableFact, frozen=True, tag="table_nudge_failed"):
    """Why the seat's deadline is about to start again."""

    seat: int


class ModeratorGaveTime(TableFact, frozen=True, tag="table_moderator_gave_time"):
    minutes: int
