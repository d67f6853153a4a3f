"""What a moderator can do. Each act has a reason, goes in the log, and is told to the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import lifecycle, links
from accounts.errors import UserError
from accounts.models import Person
from games.actions.chat.writing import announce
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.actions.nudges.writer import NudgeWriter
from games.errors import Illegal, Invalid
from games.models import Intervention, Message, Report, Seat, Table
from games.models.table import RUNNING
from games.rulesets.phrase import phrase
from games.table import interventions
from games.table.sentences import duration
from games.table.state import Status
from games.translating import spoken
from notifications import outbox
from notifications.sentences import Words, keyed

Act = Intervention.Act
REASON_LIMIT = 300
DOUBLE_TAP = timedelta(seconds=10)


@dataclass(frozen=True)
class Ruling:
    """Who acts, why, and the report that this answers, if any."""

    moderator: Person
    reason: str
    report: Report | None = None

    def __post_init__(self) -> None:
        if not self.moderator.is_moderator:
            raise UserError(_("Only moderators can do that."))
        if not self.reason:
            raise Invalid(_("Give a reason."))

    def log(
        self, act: Act, table_id: UUID | None = None, person: Person | None = None, detail: str = ""
    ) -> Intervention:
        entry = Intervention.objects.create(
            moderator=self.moderator,
            act=act,
            reason=self.reason,
            detail=detail,
            table_id=table_id,
            person=person,
            report=self.report,
        )
        if self.report:
            still_open = Report.objects.filter(pk=self.report.pk, closed_at=None)
            still_open.update(closed_at=timezone.now())
        return entry

    def tell(self, act: Act, table_id: UUID, seat: Seat | None = None, **values: int) -> None:
        announce(
            table_id,
            f"moderator_{act}",
            seat,
            kind=Message.Kind.MODERATOR,
            reason=self.reason,
            is_playing=self.moderator.seats.filter(table=table_id).exists(),
            **values,
        )


# Games


def pause(ruling: Ruling, table: Table) -> None:
    with _intervening(ruling, Act.PAUSE, table) as locked:
        interventions.pause(locked.engine)
        locked.table.pause_note = ""
        writer, title = (
            NudgeWriter(locked.table, locked.seats),
            phrase("A moderator paused the game"),
        )
        line = phrase("It goes on when everyone is ready. The reason is in the table’s chat.")
        for seat in locked.engine.still_in:
            outbox.post(writer.to(seat, "moderator", outbox.Kind.PAUSE, title, line))


def extend(ruling: Ruling, table: Table, minutes: int) -> None:
    with _intervening(ruling, Act.EXTEND, table, minutes=minutes) as locked:
        interventions.extend(locked.engine, minutes)


def clear_strike(ruling: Ruling, table: Table, seat: int) -> None:
    with _intervening(ruling, Act.CLEAR_STRIKE, table, seat) as locked:
        interventions.clear_strike(locked.engine, seat)


def forfeit(ruling: Ruling, table: Table, seat: int) -> None:
    with _intervening(ruling, Act.FORFEIT, table, seat) as locked:
        interventions.forfeit(locked.engine, seat)


def end(ruling: Ruling, table: Table) -> None:
    with _intervening(ruling, Act.END, table) as locked:
        interventions.end(locked.engine)


def retitle(ruling: Ruling, table: Table, title: str) -> None:
    with _intervening(ruling, Act.RETITLE, table, detail=f"{table.title} → {title}") as locked:
        outbox.rename(locked.table.title, {str(table.pk): title})
        locked.table.title = title


@contextmanager
def _intervening(
    ruling: Ruling,
    act: Act,
    table: Table,
    number: int | None = None,
    detail: str = "",
    **values: int,
) -> Iterator[LockedTable]:
    with lock_table(table.pk) as locked:
        seat = None if number is None else locked.seats[number]
        person, detail = seat.person if seat else None, detail or _length(**values)
        same = table.interventions.filter(
            act=act, person=person, detail=detail, reason=ruling.reason
        )
        if same.filter(at__gt=locked.now - DOUBLE_TAP).exists():
            raise Illegal(_("That has already been done."))
        yield locked
        ruling.log(act, table.pk, person, detail)
        ruling.tell(act, table.pk, seat, **values)


# Messages and reports


@transaction.atomic
def set_hidden(ruling: Ruling, message: Message, hidden: bool) -> None:
    if not Message.objects.filter(pk=message.pk, is_hidden=not hidden).update(is_hidden=hidden):
        raise Illegal(_("That has already been done."))
    act = Act.HIDE if hidden else Act.SHOW
    if hidden:
        message.reports.filter(closed_at=None).update(closed_at=timezone.now())
    ruling.log(act, message.table_id, message.person, f"#{message.number}")
    ruling.tell(act, message.table_id, Seat.objects.filter(pk=message.seat_id or 0).first())


@transaction.atomic
def dismiss(ruling: Ruling, report: Report) -> None:
    """Nothing was done, so the table never learns that anyone was reported."""
    if report.closed_at:
        raise Illegal(_("That has already been done."))
    Ruling(ruling.moderator, ruling.reason, report).log(Act.DISMISS, report.table_id)


# People


@transaction.atomic
def rename(ruling: Ruling, person: Person, name: str) -> None:
    lifecycle.lock(person)
    old_name, person.name = person.name, name
    person.save(update_fields=["name"])
    for table_id in _log_and_tell(ruling, Act.RENAME, person, f"{old_name} → {name}"):
        with lock_table(table_id) as locked:
            outbox.rename(old_name, {str(locked.table.pk): name})
            locked.table.changed_at = locked.now
    line = keyed("You are now called {name}. The reason: {reason}", name=name, reason=ruling.reason)
    _write_to(person, keyed("A moderator changed your name"), line)


@transaction.atomic
def suspend(ruling: Ruling, person: Person, minutes: int) -> None:
    _require_barrable(person)
    lifecycle.bar(person, timezone.now() + timedelta(minutes=minutes), ruling.reason)
    _log_and_tell(ruling, Act.SUSPEND, person, minutes=minutes)


@transaction.atomic
def ban(ruling: Ruling, person: Person) -> None:
    _require_barrable(person)
    lifecycle.bar(person, None, ruling.reason)
    _log_and_tell(ruling, Act.BAN, person)


@transaction.atomic
def unbar(ruling: Ruling, person: Person) -> None:
    if not person.is_barred:
        raise Illegal(_("This player is neither suspended nor banned."))
    lifecycle.unbar(person)
    _log_and_tell(ruling, Act.UNBAR, person)
    line = keyed("You can play again. The reason: {reason}", reason=ruling.reason)
    _write_to(person, keyed("A moderator let you back in"), line)


@transaction.atomic
def rescue(ruling: Ruling, person: Person) -> str:
    """A link that signs in as the person, and so shows their secrets at every table of theirs."""
    if person.is_barred:
        raise Illegal(_("This player is suspended or banned. Let them back in first."))
    if shared_tables(ruling.moderator, person).exists():
        raise UserError(
            _(
                "You sit at a table with this player, and the link would show you their secrets. "
                "Ask another moderator."
            )
        )
    _log_and_tell(ruling, Act.RESCUE, person)
    line = keyed(
        "It signs one browser in as you. If you did not ask for it, sign out everywhere else "
        "on your account page. The reason: {reason}",
        reason=ruling.reason,
    )
    _write_to(person, keyed("A moderator made a link to your seats"), line)
    return links.rescue_link(person)


def shared_tables(moderator: Person, person: Person) -> QuerySet[Table]:
    """Where both sit, with a game still to be decided. A closed lobby can be opened again."""
    both = Table.objects.filter(seats__person=person).filter(seats__person=moderator)
    return both.exclude(status=Status.FINISHED)


def _require_barrable(person: Person) -> None:
    if person.is_staff:
        raise UserError(
            _("This is a moderator. Whoever runs the site must remove that right first.")
        )


def _log_and_tell(
    ruling: Ruling, act: Act, person: Person, detail: str = "", **values: int
) -> list[UUID]:
    """Tells every table at which the person is still playing, and gives their ids."""
    seats = person.seats.filter(table__status__in=[Status.LOBBY, *RUNNING]).order_by("table")
    by_table = {seat.table_id: seat for seat in seats}
    for table_id, seat in by_table.items():
        # The table before its chat, which is the order in which everything else locks them.
        with lock_table(table_id):
            ruling.tell(act, table_id, seat, **values)
    ruling.log(act, person=person, detail=detail or _length(**values))
    return list(by_table)


def _write_to(person: Person, title: Words, line: Words) -> None:
    nudge = outbox.Nudge(
        key=f"moderated:{person.pk}:{timezone.now().timestamp()}",
        person_id=person.pk,
        kind=outbox.Kind.MODERATION,
        title=title,
        line=line,
        path=reverse("account"),
    )
    outbox.post([nudge])


def _length(minutes: int = 0) -> str:
    return spoken(duration(timedelta(minutes=minutes))) if minutes else ""
