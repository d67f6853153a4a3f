"""What someone can do about a person whom they met at a table: mute, block and report."""

from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Block, Mute, Person
from accounts.throttle import Limit
from games.actions import offer_notes
from games.actions.access import TableAccess
from games.actions.chat.writing import typed
from games.actions.invitation_blocks import hide_blocked
from games.actions.nudges.duties import Duty, Subject
from games.actions.nudges.writer import notice_key
from games.errors import Invalid, NotFound
from games.models import Invitation, Message, Report
from games.models.table import RUNNING
from notifications import outbox
from notifications.sentences import keyed
from notifications.staff import tell_moderators

NOTE_LIMIT = 500
REPORTS = Limit("20/hour", "reports")


def met_at(access: TableAccess, person: Person, other_id: int) -> Person:
    """Someone else who sits or sat at the table, or who spoke in its lobby and left."""
    people = (seat.person for seat in access.seats if seat.person_id == other_id)
    spoke = Person.objects.filter(pk=other_id, chat_messages__table=access.table)
    sat = Person.objects.filter(pk=other_id, former_seats__table=access.table)
    other = next(people, None) or spoke.first() or sat.first()
    if other is None or other == person:
        raise NotFound(_("That player is not at this table."))
    return other


def set_muted(person: Person, other: Person, muted: bool) -> None:
    if muted:
        Mute.objects.get_or_create(muter=person, muted=other)
    else:
        person.muting.filter(muted=other).delete()


def set_blocked(person: Person, other: Person, blocked: bool) -> None:
    if blocked:
        Block.objects.get_or_create(blocker=person, blocked=other)
        _withdraw_offer_nudges(person, other)
        hide_blocked(Invitation.objects.filter(person__in=[person, other]))
    else:
        person.blocking.filter(blocked=other).delete()


def _withdraw_offer_nudges(person: Person, maker: Person) -> None:
    makers = dict(maker.seats.filter(table__status__in=RUNNING).values_list("table", "number"))
    for seat in person.seats.filter(table__in=makers).select_related("table"):
        duty = Duty(seat.number, Subject.OFFER, makers[seat.table_id])
        outbox.withdraw([notice_key(seat.table, seat.number, duty.name)])


def notes_by(access: TableAccess, other: Person) -> list[str]:
    return offer_notes.written_by(access.table, access.seats, access.viewer, other.pk)


@transaction.atomic
def report(
    access: TableAccess,
    reporter: Person,
    accused: Person,
    message: Message | None,
    ground: str,
    note: str,
) -> Report:
    """Saying the same again while it is still open adds nothing to the queue."""
    if ground not in Report.Ground.values:
        raise Invalid(_("Pick what is wrong."), "ground")
    facts = {
        "table": access.table,
        "reporter": reporter,
        "accused": accused,
        "message": message,
        "ground": ground,
        "note": typed(note, NOTE_LIMIT, "note"),
        "quoted": "\n".join(notes_by(access, accused)),
    }
    if same := Report.objects.filter(closed_at=None, **facts).first():
        return same
    REPORTS.hit(reporter.pk)
    made = Report.objects.create(accused_name=accused.name, **facts)
    with translation.override(None):
        ground_in_english = str(made.get_ground_display())
    # No name or typed word goes in the mail, which would outlive the accounts.
    tell_moderators(
        keyed("A new report: {ground}", ground=keyed(ground_in_english)),
        keyed("A player has asked for a moderator. Open the report to see what happened."),
        reverse("admin:games_report_change", args=[made.pk]),
    )
    return made
