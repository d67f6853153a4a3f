"""Whether deadlines are being kept and nudges sent."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import faults, uptime
from games.models import Outage, Table
from games.table.sentences import duration
from games.table.terms import Mode
from games.translating import spoken
from notifications import failures, outbox
from notifications.channels import registry

SHOWN = 20
OVERDUE = timedelta(seconds=10)
LATE_NUDGE = timedelta(minutes=5)


@dataclass(frozen=True)
class Tables:
    count: int
    first: QuerySet[Table]


@dataclass(frozen=True)
class Queue:
    name: str
    due: int
    failed: int
    wait: str
    is_late: bool


@dataclass(frozen=True)
class Health:
    last_sweep: datetime | None
    sweeps: bool
    overdue: Tables
    failing: Tables
    queues: list[Queue]
    faults: list[faults.Fault]
    why_unguarded: str

    @property
    def is_well(self) -> bool:
        late = any(queue.is_late for queue in self.queues)
        return self.sweeps and not (self.overdue.count or self.failing.count or late or self.faults)

    @property
    def outages(self) -> list[tuple[datetime, str, str]]:
        latest = Outage.objects.reverse()[:SHOWN]
        return [
            (one.start, spoken(duration(abs(one.end - one.start))), one.get_cause_display())
            for one in latest
        ]


def check() -> Health:
    now, swept_at = timezone.now(), uptime.last_sweep()
    tables = Table.objects.only("title", "code", "wake_at", "failing_since", "failures")
    overdue = tables.filter(mode__in=list(Mode), wake_at__lte=now - OVERDUE)
    failing = tables.filter(failing_since__isnull=False)
    return Health(
        last_sweep=swept_at,
        sweeps=swept_at is not None and now - swept_at <= uptime.LONGEST_SILENCE,
        overdue=Tables(overdue.count(), overdue.order_by("wake_at")[:SHOWN]),
        failing=Tables(failing.count(), failing.order_by("failing_since")[:SHOWN]),
        queues=[_queue(name, backlog) for name, backlog in outbox.backlog().items()],
        faults=faults.current(),
        why_unguarded=faults.why_address_is_unguarded(),
    )


def _queue(name: str, backlog: outbox.Backlog) -> Queue:
    wait = timedelta(seconds=backlog.late_seconds)
    label = registry.label_of(name) if name in registry.channels() else _("Not yet addressed")
    failed = failures.waiting_to_retry(name, timezone.now())
    return Queue(label, backlog.due, failed, spoken(duration(wait)), wait > LATE_NUDGE)
