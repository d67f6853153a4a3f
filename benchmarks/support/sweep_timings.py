"""What the sweep benchmark times, once it has joined its server's database."""

import statistics
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

import requests
from django.db import connection
from django.utils import timezone

from benchmarks.support import report
from benchmarks.support.bulk_tables import BulkTables, table_id
from games.actions import deadlines
from games.models import Outage, Table
from games.table.terms import Mode
from tests.support.server import Server
from tests.support.waiting import until

SMALL = 1000
DUE_A_SECOND, LIVE_A_SECOND = 20, 4
LONGEST_BURST_SECONDS = 150
LEAD = timedelta(seconds=6)


def measure(web: Server, tables: int, seconds: int, burst: int) -> dict[str, float]:
    tables_in_bulk = BulkTables()
    tables_in_bulk.add(SMALL, Mode.DAYS)
    cookie = web.cookie("player0@example.org")
    small = _idle_costs(web.url, cookie)
    live = tables_in_bulk.add(LIVE_A_SECOND * LONGEST_BURST_SECONDS, Mode.LIVE)
    steady = DUE_A_SECOND * seconds
    days = tables_in_bulk.add(max(tables - tables_in_bulk.size, steady + burst), Mode.DAYS)
    large = _idle_costs(web.url, cookie)

    outages = Outage.objects.count()
    late = _lateness(
        tables_in_bulk, _spread(tables_in_bulk, days[:steady], Mode.DAYS, DUE_A_SECOND)
    )
    figures = {
        "tables": tables_in_bulk.size,
        "idle_growth": max(large[name] / small[name] for name in small),
        **{f"{name}_small_ms": cost for name, cost in small.items()},
        **{f"{name}_large_ms": cost for name, cost in large.items()},
        "late_p50_s": statistics.median(late),
        "late_p99_s": report.percentile(late, 0.99),
        "burst": burst,
        **_burst(tables_in_bulk, days[-burst:], live),
        "outages": Outage.objects.count() - outages,
        "bytes_a_table": _database_bytes() // tables_in_bulk.size,
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


def _idle_costs(url: str, cookie: str) -> dict[str, float]:
    with requests.Session() as browser:

        def home() -> None:
            if "/t/" not in browser.get(url, headers={"Cookie": cookie}).text:
                raise RuntimeError("The home page lists no game.")

        return {"sweep": _median_ms(deadlines.sweep, 400), "home": _median_ms(home, 120)}


def _median_ms(work: Callable[[], object], times: int) -> float:
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        samples.append(time.perf_counter() - start)
    return 1000 * statistics.median(samples)


def _spread(
    tables_in_bulk: BulkTables, numbers: Sequence[int], mode: Mode, rate: int
) -> dict[int, datetime]:
    start = timezone.now() + LEAD
    due = {number: start + timedelta(seconds=index / rate) for index, number in enumerate(numbers)}
    for number, deadline in due.items():
        tables_in_bulk.set_deadline([number], mode, deadline)
    return due


def _lateness(tables_in_bulk: BulkTables, due: dict[int, datetime]) -> list[float]:
    time.sleep(max(0, (max(due.values()) - timezone.now()).total_seconds()))
    until(
        lambda: len(tables_in_bulk.struck_at(due)) == len(due), 120, "every deadline to be enforced"
    )
    struck = tables_in_bulk.struck_at(due)
    return [(struck[table_id(number)] - at).total_seconds() for number, at in due.items()]


def _burst(tables_in_bulk: BulkTables, numbers: range, live: range) -> dict[str, float]:
    live_due = _spread(tables_in_bulk, live, Mode.LIVE, LIVE_A_SECOND)
    start = timezone.now() + LEAD
    tables_in_bulk.set_deadline(numbers, Mode.DAYS, start)
    waiting = Table.objects.filter(mode=Mode.DAYS, wake_at__lte=start)
    until(lambda: not waiting.exists(), 600, "the burst to clear")
    end = start + timedelta(seconds=max(_lateness(tables_in_bulk, dict.fromkeys(numbers, start))))
    meanwhile = {number: at for number, at in live_due.items() if start <= at <= end}
    return {
        "burst_s": (end - start).total_seconds(),
        "burst_live_late_max_s": max(_lateness(tables_in_bulk, meanwhile or live_due)),
    }


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
