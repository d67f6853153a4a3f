"""An outage that no guard saw, declared afterwards for all tables.

Running clocks get the time as they do for any outage, when their table is next locked. Only the
tables at which a deadline was missed are looked at here. All of it is safe to repeat.
"""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.actions import mending, uptime
from games.actions.moderation import Act, Ruling
from games.errors import Invalid
from games.models import Event, Outage, Pulse, Table
from games.models.uptime import Cause
from games.table import facts
from games.table.engine import How
from games.table.sentences import duration
from games.table.unfair_misses import Span
from games.translating import spoken

logger = logging.getLogger(__name__)

LONGEST = timedelta(days=30)
SHORTEST = timedelta(seconds=1)


class TableReport(NamedTuple):
    id: UUID
    name: str
    lines: list[str]


@dataclass
class Report:
    """What a declaration did, or would do."""

    span: Span
    new_time: timedelta
    tables: list[TableReport] = field(default_factory=list)
    changed: int = 0
    failed: list[TableReport] = field(default_factory=list)
    unread: int = 0
    """The tables that there was no time for. They come after `last`."""
    last: UUID | None = None

    def summary(self) -> list[str]:
        covered = self.span.end - self.span.start - self.new_time
        if self.new_time:
            lines = [_("Clocks that ran through it, and are still running, get the time back.")]
        else:
            lines = [_("No clock gets more time.")]
        if covered >= SHORTEST:
            line = _("Of that time, already on record and not given again: %(length)s.")
            lines.append(line % {"length": spoken(duration(covered))})
        line = ngettext(
            "Missed turns are made good at %(count)d table.",
            "Missed turns are made good at %(count)d tables.",
            self.changed,
        )
        return [*lines, line % {"count": self.changed}]


def checked(start: datetime, end: datetime) -> Span:
    try:
        # In UTC, because arithmetic within one zone ignores a daylight-saving change.
        span = Span(start.astimezone(UTC), end.astimezone(UTC))
    except OverflowError as error:
        raise Invalid(_("That date is out of range.")) from error
    if span.end - span.start < SHORTEST:
        raise Invalid(_("The end must come after the start."))
    if span.end > timezone.now():
        raise Invalid(_("The end is in the future. Declare an outage once it is over."))
    if span.end - span.start > LONGEST:
        problem = _("That is longer than %(length)s. Check the dates.")
        raise Invalid(problem % {"length": spoken(duration(LONGEST))})
    not_yet_over = Q(changed_at__gte=span.start) | Q(wake_at__isnull=False)
    if not Table.objects.filter(not_yet_over, created_at__lt=span.end).exists():
        raise Invalid(_("No game or lobby was open then. Check the dates, and the year."))
    return span


def describe(span: Span) -> str:
    """In the current time zone."""
    local = map(timezone.localtime, span)
    start, end = (f"{date_format(at, 'DATETIME_FORMAT')} {at.tzname()}" for at in local)
    line = _("From %(start)s to %(end)s (%(length)s)")
    return line % {"start": start, "end": end, "length": spoken(duration(span.end - span.start))}


def preview(span: Span, *, seconds: float | None = None) -> Report:
    new = _not_on_record(span)
    report = Report(span, _length(new))
    _visit_tables(report, sorted([*_declared(span), *new]), mending.preview, None, seconds)
    return report


def declare(
    span: Span,
    ruling: Ruling | None = None,
    *,
    after: UUID | None = None,
    seconds: float | None = None,
) -> Report:
    """With `seconds` it may stop early, and goes on when given the report's `last` as `after`."""
    with transaction.atomic():
        Pulse.locked()  # Whoever records an outage holds this lock.
        new = _not_on_record(span)
        Outage.objects.bulk_create(
            Outage(start=start, end=end, cause=Cause.DECLARED) for start, end in new
        )
        if ruling and new:
            ruling.log(Act.OUTAGE, detail=describe(span))
    report = Report(span, _length(new))
    mend = partial(mending.mend, tell=partial(_tell, ruling, span))
    _visit_tables(report, _declared(span), mend, after, seconds)
    return report


def _tell(ruling: Ruling | None, span: Span, plan: mending.Plan) -> None:
    if ruling:
        ruling.tell(Act.OUTAGE, plan.table.pk)
        for seat in plan.put_back:
            ruling.log(Act.PUT_BACK, plan.table.pk, plan.seats[seat].person, describe(span))


def _visit_tables(
    report: Report,
    outages: Sequence[Span],
    visit: Callable[[UUID, Sequence[Span]], mending.Plan],
    after: UUID | None,
    seconds: float | None,
) -> None:
    tables = _tables_with_misses(outages, after) if outages else []
    started = time.monotonic()
    for done, (table_id, code, title) in enumerate(tables, 1):
        name = f"{title} · {code}"
        try:
            plan = visit(table_id, outages)
        except Exception:
            logger.exception("An outage could not be made up for at table %s.", table_id)
            line = _("This table failed and is unchanged. The server’s log says why.")
            report.failed.append(TableReport(table_id, name, [line]))
        else:
            report.changed += plan.changes_table
            if lines := plan.lines():
                report.tables.append(TableReport(table_id, name, lines))
        if seconds is not None and time.monotonic() - started >= seconds:
            report.unread, report.last = len(tables) - done, table_id
            break


def _tables_with_misses(outages: Sequence[Span], after: UUID | None) -> list[tuple[UUID, str, str]]:
    """Only the tables that changed since the start are searched, and only their moves since."""
    start = outages[0].start
    # A miss can count for as long again after the end, and overnight grace stretches that.
    latest = outages[-1].end + 2 * _length(outages) + timedelta(days=1)
    events = Event.objects.filter(table=OuterRef("pk"))
    last_before = events.filter(at__lt=start).order_by("-number").values("number")[:1]
    kinds = Q()
    for kind in facts.Struck, facts.BidsMissed, facts.Dismissed:
        kinds |= Q(facts__contains=kind.__struct_config__.tag)
    misses = events.filter(kinds, number__gt=OuterRef("before"), at__lte=latest, how=How.TABLE)
    tables = Table.objects.filter(changed_at__gte=start, started_at__lt=outages[-1].end)
    tables = tables.filter(pk__gt=after) if after else tables
    tables = tables.alias(before=Coalesce(Subquery(last_before), 0))
    # PostgreSQL may answer an EXISTS by scanning every event, which a LIMIT keeps it from.
    found = tables.alias(miss=Subquery(misses.values("number")[:1])).filter(miss__isnull=False)
    return list(found.order_by("pk").values_list("pk", "code", "title"))


def _on_record(span: Span, causes: Iterable[str]) -> list[Span]:
    rows = Outage.objects.filter(cause__in=causes, start__lt=span.end, end__gt=span.start)
    parts = (Span(max(row.start, span.start), min(row.end, span.end)) for row in rows)
    return sorted(part for part in parts if part.start < part.end)


def _declared(span: Span) -> list[Span]:
    """Nothing ran out in an outage that a guard saw, and its time has been given."""
    return _on_record(span, [Cause.DECLARED])


def _not_on_record(span: Span) -> list[Span]:
    """An outage that is still under way will be recorded when it ends."""
    end = min(span.end, uptime.down_since(timezone.now()) or span.end)
    gaps, reached = [], span.start
    for covered in _on_record(span, Cause.values):
        gaps.append(Span(reached, min(covered.start, end)))
        reached = max(reached, covered.end)
    return [gap for gap in [*gaps, Span(reached, end)] if gap.end - gap.start >= SHORTEST]


def _length(spans: Iterable[Span]) -> timedelta:
    return sum((span.end - span.start for span in spans), timedelta())
