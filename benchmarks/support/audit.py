"""Holds the database against what was seen from outside. Each finding is a count."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import Q

from benchmarks.support.api_players import Acknowledged
from benchmarks.support.killable_site import Fault
from benchmarks.support.mailbox import Arrival
from games.actions import rebuild, uptime
from games.models import Event, Table
from games.models.table import RUNNING
from games.table.engine import How
from games.table.facts import ClocksSet, OutageCredited, Struck
from games.table.state import Clock
from tests.support.waiting import until

KEEP_PLAYERS_OUT = ("server", "web", "postgres")
END_A_SENDING = ("server", "worker", "mail")
SLACK_SECONDS = 0.5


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


def strikes(faults: Iterable[Fault]) -> dict[str, int]:
    """A strike is unfair if its clock, less the time that players were kept out, had time left."""
    outages = [
        fault
        for fault in faults
        if fault.part in KEEP_PLAYERS_OUT
        and fault.end - fault.start > uptime.RECENT.total_seconds()
    ]
    found = {"strikes": 0, "strikes_across_outages": 0, "outage_strikes": 0}
    for table in Table.objects.filter(started_at__isnull=False):
        for started, first_deadline, struck_at in _struck_clocks(table):
            kept_out = _seconds_within(outages, started.timestamp(), struck_at.timestamp())
            found["strikes"] += 1
            found["strikes_across_outages"] += kept_out > 0
            given_back = (struck_at - first_deadline).total_seconds()
            found["outage_strikes"] += given_back < kept_out - SLACK_SECONDS
    return found


def _struck_clocks(table: Table) -> Iterable[tuple[datetime, datetime, datetime]]:
    first_set: dict[int, Clock] = {}
    for event in table.events.all():
        facts = event.read_facts(table.ruleset)
        is_credit = any(isinstance(fact, OutageCredited) for fact in facts)
        for fact in facts:
            if isinstance(fact, Struck):
                clock = first_set[fact.seat]
                yield clock.started, clock.deadline, event.at
            elif isinstance(fact, ClocksSet) and not is_credit:
                for seat, clock in fact.clocks.items():
                    if seat not in first_set or first_set[seat].started != clock.started:
                        first_set[seat] = clock


def _seconds_within(outages: Iterable[Fault], start: float, end: float) -> float:
    total = 0.0
    for outage in sorted(outages, key=lambda outage: outage.start):
        total += max(0, min(outage.end, end) - max(outage.start, start))
        start = max(start, outage.end)  # Two parts can be down at once.
    return total


def nudges(
    owed: Collection[str], arrivals: Sequence[Arrival], faults: Sequence[Fault]
) -> dict[str, int]:
    """A repeat is explained if the copy before it came just as its sender or receiver died."""
    deaths = [fault.start for fault in faults if fault.part in END_A_SENDING]
    last_copy: dict[bytes, float] = {}
    unexplained = 0
    for arrival in arrivals:
        if before := last_copy.get(arrival.message_id):
            unexplained += not any(-SLACK_SECONDS < death - before < 2 for death in deaths)
        last_copy[arrival.message_id] = arrival.at
    return {
        "nudges_owed": len(owed),
        "lost_nudges": len(set(owed) - {arrival.to for arrival in arrivals}),
        "repeated_nudges": len(arrivals) - len(last_copy),
        "unexplained_repeats": unexplained,
    }


def stuck_tables(within_seconds: float) -> int:
    """With everyone gone, each game on a fast clock must still move on by itself."""
    running = Table.objects.filter(status__in=RUNNING, clock_speed__gt=1)
    stood = set(running.values_list("pk", "version"))

    def standing() -> int:
        broken = Table.objects.filter(
            Q(failing_since__isnull=False) | Q(status__in=RUNNING, wake_at__isnull=True)
        )
        still = {pk for pk, _version in stood.intersection(running.values_list("pk", "version"))}
        return len(still.union(broken.values_list("pk", flat=True)))

    with suppress(AssertionError):
        until(lambda: not standing(), within_seconds)
    return standing()


def verify_failures() -> int:
    failures = 0
    for table in Table.objects.filter(started_at__isnull=False):
        try:
            failures += not rebuild.matches_log(table)
        except rebuild.BrokenLog:
            failures += 1
    return failures
