"""Prometheus metrics, on a port of their own, which the proxy in front of the site never sees."""

from collections.abc import Iterator

from django.db import Error, connection
from django.db.models import Min
from django.utils import timezone
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.actions import (
    faults,
    timings,  # noqa: F401 (its histograms show from the start)
    uptime,
)
from games.models import Table
from games.table.terms import Mode
from notifications import outbox


class Backlogs(Collector):
    """Read from the database's indexes when scraped, so every process gives the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            gauges = list(self._read())
        except Error:
            gauges = []
        finally:
            connection.close()
        yield GaugeMetricFamily("rentparty_database_up", "Whether it answers.", bool(gauges))
        yield from gauges

    def _read(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        age = GaugeMetricFamily(
            "rentparty_outbox_age_seconds",
            "How long the oldest nudge has been due.",
            labels=["queue"],
        )
        due = GaugeMetricFamily("rentparty_outbox_due", "Nudges that are due.", labels=["queue"])
        for queue, backlog in outbox.backlog().items():
            age.add_metric([queue], backlog.late_seconds)
            due.add_metric([queue], backlog.due)
        overdue = GaugeMetricFamily(
            "rentparty_overdue_seconds", "How long the oldest deadline has waited.", labels=["mode"]
        )
        for mode in Mode:
            waiting = Table.objects.filter(mode=mode, wake_at__lte=now)
            oldest = waiting.aggregate(oldest=Min("wake_at"))["oldest"] or now
            overdue.add_metric([mode], (now - oldest).total_seconds())
        yield from (age, due, overdue)
        failing = Table.objects.filter(failing_since__isnull=False).count()
        yield GaugeMetricFamily("rentparty_failing_tables", "Tables that cannot be woken.", failing)
        lasted = GaugeMetricFamily(
            "rentparty_fault_seconds", "How long each kind of fault has lasted.", labels=["kind"]
        )
        since_by_kind = {fault.kind: fault.since for fault in faults.current()}
        for kind in faults.kinds():
            lasted.add_metric([kind], (now - since_by_kind.get(kind, now)).total_seconds())
        yield lasted
        is_on = not faults.why_address_is_unguarded()
        yield GaugeMetricFamily("rentparty_address_guard", "Whether it is on.", is_on)
        if swept_at := uptime.last_sweep():
            since = (now - swept_at).total_seconds()
            yield GaugeMetricFamily("rentparty_sweep_age_seconds", "Since the last sweep.", since)


def expose(host: str, port: int) -> None:
    REGISTRY.register(Backlogs())
    start_http_server(port, host)
