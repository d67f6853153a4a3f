"""A player's reminder: sends the awaited seat's nudges again, and says what has come of that."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils import timezone
from msgspec import Struct

from accounts.models import Block
from games.actions.nudges.duties import Duty, DutyStage, Subject, duties
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.models import Seat, Table
from games.rulesets.phrase import Who, phrase
from games.table import reminders
from games.table.engine import TableEngine
from games.table.facts import Reminded, TimeGiven
from games.table.state import Reminder
from notifications import reachability, repeats, topics
from notifications.repeats import Outcome, Progress, Repeat


class Awaited(Struct, frozen=True):
    """Someone whom a player is waiting for, as that player may know them."""

    seat: int
    can_be_reminded: bool
    was_given_time: bool
    reminder: Reminder | None
    """The last one, for as long as it keeps another from being sent."""
    progress: Progress | None
    """Only whoever sent the reminder is told, since it can show the reader's quiet hours."""


def is_unwelcome(seats: Sequence[Seat], engine: TableEngine, seat: int) -> bool:
    """Whether the seat has blocked whoever reminded it last.

    That reminder sends nothing, and looks like one to a player whom no nudge can reach.
    """
    sender = seats[engine.state.reminders[seat].by]
    return Block.objects.filter(blocker=seats[seat].person_id, blocked=sender.person_id).exists()


def reaches_nobody(table: Table, seats: Sequence[Seat], engine: TableEngine, seat: int) -> bool:
    """Of the seat's last reminder. Every reason counts alike, or a block would stand out."""
    person = seats[seat].person
    return (
        person is None
        or is_unwelcome(seats, engine, seat)
        or topics.is_muted(person, str(table.pk))
        or bool(reachability.unreachable([person]))
    )


def reminded_duties(engine: TableEngine, open_duties: Mapping[Duty, DutyStage]) -> set[Duty]:
    """Those whose nudges these moves ask for again."""
    found: set[Duty] = set()
    for fact in (fact for entry in engine.entries for fact in entry.facts):
        if isinstance(fact, Reminded):
            found.update(one for one in open_duties if one.seat == fact.seat and _is_awaited(one))
        elif isinstance(fact, TimeGiven) and reminders.is_reminded(engine, fact.seat):
            # A reminder that quiet hours had ruled out may now go in the morning.
            duty = Duty(fact.seat, Subject.ASK)
            if duty in open_duties and open_duties[duty].deadline:
                found.add(duty)
    return found


def repeat(writer: NudgeWriter, engine: TableEngine, duty: Duty) -> Repeat:
    reminder = engine.state.reminders[duty.seat]
    preface = writer.say(phrase("{name} is waiting for you.", name=Who(reminder.by)))
    return Repeat(notice_key(writer.table, duty.seat, duty.name), reminder.at, preface)


def awaited_by(
    table: Table, seats: Sequence[Seat], engine: TableEngine, viewer: int | None
) -> Sequence[Awaited]:
    if engine.over or viewer not in engine.voters:
        return []
    found, remindable = [], reminders.remindable(engine)
    for seat in sorted((remindable | reminders.extendable(engine)) - {viewer}):
        last = engine.state.reminders.get(seat)
        # An open page keeps its engine, and so its time, until the next move.
        reminder = last if last and last.holds_back(viewer, timezone.now()) else None
        is_viewers = reminder is not None and reminder.by == viewer
        found.append(
            Awaited(
                seat=seat,
                can_be_reminded=seat in remindable and reminder is None,
                was_given_time=seat in engine.state.clocks
                and reminders.was_given_time(engine, seat),
                reminder=reminder,
                progress=next(_progress(table, seats, engine, seat), None) if is_viewers else None,
            )
        )
    return found


def _progress(
    table: Table, seats: Sequence[Seat], engine: TableEngine, seat: int
) -> Iterator[Progress]:
    asked_at = engine.state.reminders[seat].at
    for duty in filter(_is_awaited, duties(engine)):
        if duty.seat != seat:
            continue
        if not is_unwelcome(seats, engine, seat):
            if progress := repeats.progress(notice_key(table, seat, duty.name), asked_at):
                yield progress
        elif duty.subject is not Subject.ASK or reminders.is_reminded(engine, seat):
            yield Progress(Outcome.UNREACHABLE)


def _is_awaited(duty: Duty) -> bool:
    """Nobody has to answer an offer."""
    return duty.subject is not Subject.OFFER
