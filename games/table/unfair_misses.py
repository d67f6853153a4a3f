"""Reads from a log which missed deadlines an outage caused, and which seats they cost."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from games.table import facts as f
from games.table.engine import Entry, How
from games.table.grace import QuietHours, running_time
from games.table.state import Clock, Reason

_BY_A_PERSON = (
    f.Dismissal.MODERATOR,
    f.Dismissal.ACCOUNT,
    f.Dismissal.ABANDONED,
    f.Dismissal.TWO_SEATS,
)


class Span(NamedTuple):
    start: datetime
    end: datetime


@dataclass
class Misses:
    """By seat, those that an outage caused and that still count against it."""

    strikes: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The turns that were missed."""
    bids: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The moves in which a bid ran out."""


class Loss(NamedTuple):
    """A move in which seats were lost to an outage."""

    move: int
    at: datetime
    seats: list[int]
    is_final: bool = False
    """A person has moved since."""


def standing(log: Iterable[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """Leaves out the moves that were undone to put a seat back."""
    kept: list[tuple[int, Entry]] = []
    for number, entry in log:
        if (back_to := f.undone_after(entry.facts)) is not None:
            kept = [move for move in kept if move[0] <= back_to]
        kept.append((number, entry))
    return kept


def is_unfair(
    outages: Sequence[Span],
    least: timedelta,
    started: datetime,
    ran_out: datetime,
    quiet: QuietHours | None = None,
) -> bool:
    """A clock ran out in an outage, or had less time after it than it lost, or than `least`."""
    met = [span for span in outages if started < span.end and span.start <= ran_out]
    if not met:
        return False
    end = max(span.end for span in met)
    if ran_out <= end:
        return True
    lost = (running_time(max(span.start, started), span.end, quiet) for span in met)
    return running_time(end, ran_out, quiet) < max(sum(lost, timedelta()), least)


def read(
    log: Iterable[tuple[int, Entry]], outages: Sequence[Span], least: timedelta
) -> tuple[Misses, list[Loss]]:
    """The log holds standing moves, from the last setting of the clocks before the outages."""
    misses, losses = Misses(), list[Loss]()
    clocks: dict[int, Clock] = {}
    called_at: datetime | None = None
    struck_out: set[int] = set()
    markets: set[int] = set()

    def ran_out_unfairly(seat: int, at: datetime) -> bool:
        clock = clocks.get(seat)
        return clock is not None and is_unfair(outages, least, clock.started, at, clock.quiet)

    for number, entry in log:
        if _is_by_a_person(entry):
            losses = [loss._replace(is_final=True) for loss in losses]
        lost: list[int] = []
        for fact in entry.facts:
            match fact:
                case f.ClocksSet():
                    clocks = fact.clocks
                case f.FinalCallGiven() | f.SeatsPutBack():
                    called_at = entry.at
                case f.Struck(seat, turn, strikes, limit, at_market):
                    if at_market:
                        markets.add(turn)
                    if ran_out_unfairly(seat, entry.at):
                        misses.strikes[seat].append(turn)
                    if strikes >= limit:
                        struck_out.add(seat)
                case f.StrikesCleared(seat, left) if left and entry.how is not How.MODERATOR:
                    misses.strikes[seat] = [it for it in misses.strikes[seat] if it in markets]
                case f.StrikesCleared(seat, left):
                    # A moderator who cleared one by hand is taken to have meant an unfair one.
                    misses.strikes[seat] = misses.strikes[seat][:-1] if left else []
                    struck_out.discard(seat)
                case f.StrikesTakenBack(seat, turns):
                    misses.strikes[seat] = [it for it in misses.strikes[seat] if it not in turns]
                    struck_out.discard(seat)
                case f.SeatTaken(seat):
                    misses.strikes[seat], misses.bids[seat] = [], []
                    struck_out.discard(seat)
                case f.BidsMissed(seat, 0):
                    misses.bids[seat] = []
                case f.BidsMissed(seat) if ran_out_unfairly(seat, entry.at):
                    misses.bids[seat].append(number)
                case f.BidsTakenBack(seat, moves):
                    misses.bids[seat] = [it for it in misses.bids[seat] if it not in moves]
                case f.Dismissed(seats, f.Dismissal.STRIKES):
                    lost += [seat for seat in seats if misses.strikes[seat]]
                    struck_out.difference_update(seats)
                case f.StandInBegan(seat, stand_in) if stand_in.reason is Reason.STRUCK_OUT:
                    lost += [seat] if misses.strikes[seat] else []
                    struck_out.discard(seat)
                case f.CalledOff(f.Ending.ALL_GONE):
                    lost += [seat for seat in sorted(struck_out) if misses.strikes[seat]]
                case f.Dismissed(seats, f.Dismissal.FINAL_CALL):
                    if called_at and is_unfair(outages, least, called_at, entry.at):
                        lost += seats
        if lost:
            losses.append(Loss(number, entry.at, lost))
    return misses, losses


def _is_by_a_person(entry: Entry) -> bool:
    """Safe moves, orders, CPUs and stand-ins are not, nor is a moderator's pause or more time."""
    if all(isinstance(fact, f.Reminded | f.TimeGiven) for fact in entry.facts):
        return False  # Nothing is lost by undoing these.
    return entry.how is How.HAND or any(
        (isinstance(fact, f.Dismissed) and fact.why in _BY_A_PERSON)
        or fact == f.CalledOff(f.Ending.MODERATOR)
        for fact in entry.facts
    )
