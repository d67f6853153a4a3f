"""Going away and coming back. The account holds the date, and a table follows it when locked.

So a change only has to make the person's tables due. A few are woken at once, and the sweep
does the rest. None of them can strike in between, since its lock follows the date first.
"""

from datetime import UTC, date, datetime
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import lifecycle
from accounts.models import Person
from accounts.throttle import Limit
from games.actions import deadlines
from games.actions.locked_table import LockedTable
from games.errors import Invalid
from games.models import Table
from games.models.table import RUNNING
from games.rulesets.registry import RULESETS
from games.table.state import Status
from games.table.terms import LONGEST_AWAY, RETURN_TIME, Mode

CHANGES = Limit("30/hour", "away")
WOKEN_AT_ONCE = 20


def morning_of(day: date, person: Person) -> datetime:
    """When someone who picks that day is back. The last day allowed may begin a little earlier."""
    morning, latest = datetime.combine(day, RETURN_TIME, person.zone), timezone.now() + LONGEST_AWAY
    return min(morning, latest) if day == last_day(person) else morning


def last_day(person: Person) -> date:
    return timezone.localdate(timezone.now() + LONGEST_AWAY, person.zone)


def go(person: Person, until: datetime) -> None:
    """Go away, or change the date."""
    now = timezone.now()
    if until <= now:
        raise Invalid(_("Pick a day that is still to come."), "until")
    if until > now + LONGEST_AWAY:
        message = _("You can be away for %(days)d days at most. Pick an earlier day.")
        raise Invalid(message % {"days": LONGEST_AWAY.days}, "until")
    CHANGES.hit(person.pk)
    _change(person, until.astimezone(UTC))


def come_back(person: Person) -> None:
    if person.is_away:
        _change(person, None)


def end_at(locked: LockedTable, person: Person) -> None:
    """Someone who takes a seat back at one table over days is back at them all."""
    theirs = [seat.person for seat in locked.seats if seat.person and seat.person == person]
    if locked.engine.terms.allows_away and theirs[0].is_away:
        Person.objects.filter(pk=person.pk).update(away_until=None)
        for one in (person, *theirs):
            one.away_until = None
        # Their other tables cannot be locked while this one is.
        transaction.on_commit(partial(_wake_others, person), robust=True)


def uncovered_tables(person: Person) -> QuerySet[Table]:
    """Their games over days, running or yet to start, that allow no stand-in."""
    strict = Q(pk__in=[])
    for game, ruleset in RULESETS.items():
        for name in (name for name, preset in ruleset.presets.items() if preset.strict):
            strict |= Q(game=game, preset=name)
    return _over_days(person).filter(strict, status__in=[Status.LOBBY, *RUNNING])


def _over_days(person: Person) -> QuerySet[Table]:
    theirs = Table.objects.filter(pk__in=person.seats.values("table"), mode=Mode.DAYS)
    return theirs.order_by("-changed_at")


def _change(person: Person, until: datetime | None) -> None:
    with transaction.atomic():
        lifecycle.lock(person)
        person.away_until = until
        person.save(update_fields=["away_until"])
        soonest = make_due(person)
    for table_id in soonest:
        deadlines.wake(table_id)


def _wake_others(person: Person) -> None:
    with transaction.atomic():
        lifecycle.lock(person)
        make_due(person)


def make_due(person: Person) -> list[UUID]:
    """Under the locks of all their tables. Gives the few that they may look at next."""
    tables, now = _over_days(person).filter(status__in=RUNNING), timezone.now()
    tables.exclude(wake_at__lte=now).update(wake_at=now)
    return list(tables.values_list("pk", flat=True)[:WOKEN_AT_ONCE])
