"""Removes guests and games that nobody can come back to.

What goes is decided by there being no way in, never by age alone, so a wrong clock cannot take a
game from anyone. The ages only leave a moderator the time to rescue a guest.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import lifecycle
from accounts.errors import Gone
from accounts.models import ApiToken, Person
from games.actions import clock_steps
from games.models import FormerHolder, Intervention, Message, Report, Seat, Share, Table, Watcher
from games.table.state import Status
from notifications import topics
from notifications.models import Device

SESSIONS_KEPT = timedelta(days=60)
"""After they expire, so that a clock which is briefly weeks ahead signs nobody out."""
GUESTS_KEPT = timedelta(days=60)
TABLES_KEPT = timedelta(days=7)
BATCH = 1000


def remove() -> None:
    """At most a batch of each kind. Every guest and table has a short transaction of its own."""
    now = timezone.now()
    if clock_steps.may_be_ahead():
        return
    expired = Session.objects.filter(expire_date__lt=now - SESSIONS_KEPT)
    Session.objects.filter(pk__in=list(expired.values_list("pk", flat=True)[: 10 * BATCH])).delete()
    _mark_unreachable(now)
    guests = _guests_with_only_sessions().filter(unreachable_since__lt=now - GUESTS_KEPT)
    _remove_tables(_tables_of_nobody_but(guests).filter(created_at__lt=now - TABLES_KEPT))
    _remove_guests(guests.exclude(seats__table__is_local=True))


def _guests_with_only_sessions() -> QuerySet[Person]:
    """They have no other way in, and no part in anything that others can open."""
    guest = OuterRef("pk")
    with_others = Q(table__is_local=False, table__started_at__isnull=False)
    ties = (
        ApiToken.objects.filter(person=guest),
        Device.objects.filter(person=guest),
        Seat.objects.filter(with_others, person=guest),
        FormerHolder.objects.filter(person=guest),
        Message.objects.filter(with_others, person=guest),
        Share.objects.filter(table__seats__person=guest),
        Report.objects.filter(accused=guest),
        Report.objects.filter(reporter=guest),
        Intervention.objects.filter(person=guest),  # A rescue link is one.
    )
    guests = Person.objects.filter(email="", unconfirmed_email="", link_was_shown=False)
    return guests.filter(*(~Exists(rows) for rows in ties))


def _mark_unreachable(now: datetime) -> None:
    guests = dict(_guests_with_only_sessions().values_list("pk", "unreachable_since"))
    sessions = Session.objects.iterator() if guests else ()
    signed_in = {int(session.get_decoded().get(SESSION_KEY, 0)) for session in sessions}
    lost = (pk for pk, since in guests.items() if not since and pk not in signed_in)
    Person.objects.filter(pk__in=list(islice(lost, BATCH))).update(unreachable_since=now)
    marked = Person.objects.filter(unreachable_since__isnull=False).values_list("pk", flat=True)
    for pk in marked:
        if pk in signed_in or pk not in guests:
            Person.objects.filter(pk=pk).update(unreachable_since=None)


def _tables_of_nobody_but(guests: QuerySet[Person]) -> QuerySet[Table]:
    table = OuterRef("pk")
    ties = (
        Seat.objects.filter(table=table, person__isnull=False).exclude(person__in=guests),
        Watcher.objects.filter(table=table).exclude(person__in=guests),
        Share.objects.filter(table=table),
        Report.objects.filter(table=table),
        Intervention.objects.filter(table=table),
    )
    tables = Table.objects.filter(Q(is_local=True) | Q(status=Status.CLOSED, started_at=None))
    return tables.filter(*(~Exists(rows) for rows in ties))


def _remove_tables(tables: QuerySet[Table]) -> None:
    for pk in list(tables.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            table = Table.objects.select_for_update().filter(pk=pk).first()
            if table and tables.filter(pk=pk).exists():
                topics.forget(str(pk))
                table.delete()


def _remove_guests(guests: QuerySet[Person]) -> None:
    for guest in guests[:BATCH]:
        with suppress(Gone), transaction.atomic():
            lifecycle.lock(guest)
            if guests.filter(pk=guest.pk).exists():
                lifecycle.erase(guest)
