"""Holds the database against what was seen from outside. Each finding is a count."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from benchmarks.support.api_players import Acknowledged
from benchmarks.support.killable_site import Fault
from benchmarks.support.mailbox import Arrival
from games.actions import rebuild
from games.models import Event, Table
from games.models.table import RUNNING
from games.table import codec
from games.table.engine import How
from games.table.facts import ClocksSet, Struck
from games.table.state import Clock
from notifications.models import Notice

PROXY_FAULTS = ("proxy", "proxy_stopped", "proxy_wrong")
OWED_AFTER_SECONDS = {
    **dict.fromkeys(("server", "web", "postgres", "disk_full"), 3),
    **dict.fromkeys(PROXY_FAULTS, 10),
}
"""The faults that keep players out, and how long one must last for its time to be given back."""
END_A_SENDING = ("server", "worker", "mail", "mail_outage")
SLACK_SECONDS = 0.5
PROXY_SLACK_SECONDS = 1
RECORDING_SECONDS = 3
"""How long a busy machine may take to record a sending, or to stop a mail server."""


class Owed(NamedTuple):
    """A nudge that must reach this address or device, with these words in it."""

    kind: str
    channel: str
    to: str
    words: str

    def arrived_at(self, arrivals: Iterable[Arrival]) -> float | None:
        copies = (one for one in arrivals if one.to == self.to and self.words in one.read()[1])
        return next((copy.at for copy in copies), None)


class Strike(NamedTuple):
    """Its times are the machine's."""

    address: str
    started: float
    allowed: float
    last_deadline: float
    at: float


def moves(acknowledged: Iterable[Acknowledged]) -> dict[str, int]:
    """Every move was retried until it was answered, so answers and events must pair off."""
    unpaired = defaultdict(set)
    by_hand = Event.objects.filter(how=How.HAND, seat__isnull=False)
    for table, seat, number in by_hand.values_list("table", "seat", "number"):
        unpaired[str(table), seat].add(number)
    lost = 0
    for move in acknowledged:
        numbers = unpaired[move.table, move.seat]
        if found := numbers.intersection(range(move.after + 1, move.up_to + 1)):
            numbers.remove(min(found))
        else:
            lost += 1
    return {"lost_moves": lost, "doubled_moves": sum(map(len, unpaired.values()))}


def strikes(
    faults: Sequence[Fault],
    arrivals: Sequence[Arrival] = (),
    waiting: Collection[Owed] = (),
    real: Callable[[float], float] = float,
) -> dict[str, int]:
    """`waiting` has the nudges that players depend on. `real` undoes the steps of the clock."""
    outages = [
        fault
        for fault in faults
        if fault.kind in OWED_AFTER_SECONDS
        and fault.end - fault.start > OWED_AFTER_SECONDS[fault.kind]
    ]
    unjudged = {owed.to: owed for owed in waiting}
    found = Counter(strikes=0, strikes_across_outages=0, strikes_after_mail=0, outage_strikes=0)
    for table in Table.objects.filter(started_at__isnull=False):
        for strike in _strikes_at(table, real):
            kept_out = _seconds_within(outages, strike.started, strike.at)
            nudge = unjudged.pop(strike.address, None)
            found["strikes"] += 1
            found["strikes_across_outages"] += kept_out > 0
            found["strikes_after_mail"] += nudge is not None
            if (
                strike.at - strike.started - kept_out < strike.allowed - SLACK_SECONDS
                or _fell_with_the_proxy_down(strike, faults)
                or (nudge and not _was_told_in_time(strike, nudge.arrived_at(arrivals)))
            ):
                told_at = nudge and nudge.arrived_at(arrivals)
                _describe(f"{strike}, {kept_out=}, {nudge=}, {told_at=}", strike.at, faults)
                found["outage_strikes"] += 1
                found[f"outage_strikes_after_{_blame(strike.at, faults)}"] += 1
    return dict(found)


def _fell_with_the_proxy_down(strike: Strike, faults: Iterable[Fault]) -> bool:
    """A busy server may be late with a deadline that passed while players could still get in."""
    return any(
        fault.start + PROXY_SLACK_SECONDS < strike.at < fault.end
        and fault.start < strike.last_deadline
        for fault in faults
        if fault.kind in PROXY_FAULTS
    )


def _was_told_in_time(strike: Strike, told_at: float | None) -> bool:
    return told_at is not None and strike.at - told_at > strike.allowed / 2 - SLACK_SECONDS


def _describe(finding: str, at: float, faults: Iterable[Fault]) -> None:
    """The site is thrown away, so a count alone would leave nothing to go on."""
    near = [fault for fault in faults if fault.start - 5 < at < fault.end + 30]
    print(f"{finding}, near {near}", file=sys.stderr)


def _blame(at: float, faults: Iterable[Fault]) -> str:
    before = [fault for fault in faults if fault.start < at]
    return max(before, key=lambda fault: fault.start).kind if before else "nothing"


def _strikes_at(table: Table, real: Callable[[float], float]) -> Iterator[Strike]:
    first: dict[int, Clock] = {}
    last: dict[int, Clock] = {}
    addresses = dict(table.seats.values_list("number", "person__email"))
    for event in table.events.all():
        for fact in event.read_facts(table.ruleset):
            if isinstance(fact, Struck):
                clock = first[fact.seat]
                yield Strike(
                    addresses[fact.seat],
                    started=real(clock.started.timestamp()),
                    allowed=(clock.deadline - clock.started).total_seconds(),
                    last_deadline=real(last[fact.seat].deadline.timestamp()),
                    at=real(event.at.timestamp()),
                )
            elif isinstance(fact, ClocksSet):
                running = {clock.name for clock in last.values()}
                first |= {seat: one for seat, one in fact.clocks.items() if one.name not in running}
                last = fact.clocks


def _seconds_within(outages: Iterable[Fault], start: float, end: float) -> float:
    total = 0.0
    for outage in sorted(outages, key=lambda outage: outage.start):
        total += max(0, min(outage.end, end) - max(outage.start, start))
        start = max(start, outage.end)  # Two parts can be down at once.
    return total


def nudges(
    owed: Collection[Owed], arrivals: Sequence[Arrival], faults: Sequence[Fault]
) -> dict[str, int]:
    """A repeat is explained if the copy before it came just as its sender or receiver died."""
    deaths = [fault for fault in faults if fault.kind in END_A_SENDING]
    last_copy: dict[tuple[str, str], float] = {}
    unexplained: Counter[str] = Counter()
    copies = [(arrival, (arrival.to, name)) for arrival in arrivals for name in arrival.read()[0]]
    for arrival, identity in copies:
        before = last_copy.get(identity)
        if before and not any(abs(death.start - before) < RECORDING_SECONDS for death in deaths):
            _describe(f"{identity} came at {before} and at {arrival.at}", before, faults)
            unexplained[f"unexplained_repeats_after_{_blame(arrival.at, faults)}"] += 1
        last_copy[identity] = arrival.at
    lost = [nudge for nudge in owed if nudge.arrived_at(arrivals) is None]
    for nudge in lost:
        _describe_lost(nudge, faults)
    return {
        "lost_nudges": len(lost),
        "repeated_nudges": len(copies) - len(last_copy),
        "unexplained_repeats": unexplained.total(),
        **unexplained,
        "nudges_owed": len(owed),
        **Counter(sorted(f"owed_{nudge.kind}_by_{nudge.channel}" for nudge in owed)),
        **Counter(sorted(f"lost_{nudge.kind}_by_{nudge.channel}" for nudge in lost)),
    }


def _describe_lost(nudge: Owed, faults: Sequence[Fault]) -> None:
    reader = Q(person__email=nudge.to) | Q(deliveries__device__endpoint=nudge.to)
    notices = Notice.objects.filter(reader).distinct()
    print(f"Lost {nudge}, among {faults}", file=sys.stderr)
    for notice in notices:
        print(vars(notice), list(notice.deliveries.values()), file=sys.stderr)


def stuck_tables(speed: float, within_seconds: float) -> int:
    """With everyone gone, each game at this speed must move on. Being given time is no move."""
    running = Table.objects.filter(status__in=RUNNING, clock_speed=speed)

    def positions() -> set[tuple[UUID, str]]:
        return {(table.pk, codec.encode(table.load_engine().game)) for table in running.all()}

    stood = positions()

    def standing() -> set[UUID]:
        broken = Table.objects.filter(
            Q(failing_since__isnull=False) | Q(status__in=RUNNING, wake_at__isnull=True)
        )
        still = {pk for pk, _position in stood & positions()}
        return still.union(broken.values_list("pk", flat=True))

    give_up_at = time.monotonic() + within_seconds
    while (stuck := standing()) and time.monotonic() < give_up_at:
        time.sleep(1)
    for table in Table.objects.filter(pk__in=stuck):
        last = table.events.last()
        print(f"Stuck until {table.wake_at}:", last and (last.at, last.facts), file=sys.stderr)
    return len(stuck)


def verify_failures() -> int:
    failures = 0
    for table in Table.objects.filter(started_at__isnull=False):
        try:
            failures += not rebuild.matches_log(table)
        except rebuild.BrokenLog:
            failures += 1
    return failures
