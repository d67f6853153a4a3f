"""What a table is told about a seat that is offered, or that changes hands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from accounts.models import Person
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.models import Seat, Table
from games.rulesets.phrase import Typed, Who
from games.rulesets.phrase import phrase as _
from games.table.engine import TableEngine
from games.table.facts import SeatOffered, SeatWithdrawn, StandInEnded
from notifications import outbox
from notifications.outbox import Kind, Nudge


def withdraw_seat(table: Table, seat: int) -> None:
    outbox.withdraw_topic(str(table.pk), notice_key(table, seat, ""))


def seat_was_taken(
    table: Table,
    seats: Sequence[Seat],
    engine: TableEngine,
    seat: Seat,
    old_name: str,
    old_person: Person | None,
) -> None:
    writer, who = NudgeWriter(table, seats), Who(seat.number)
    title = _("{who} took over {name}’s seat", who=who, name=Typed(old_name))
    line = _("The game goes on from where it was.")
    others = [other for other in engine.voters if other != seat.number]
    nudges = [
        nudge
        for other in [*others, None]
        for nudge in writer.to(other, f"newcomer-{seat.number}", Kind.LOBBY, title, line)
    ]
    if old_person and not old_person.is_away:
        title, line = _("{who} took over your seat", who=who), _("You are welcome to watch.")
        key = notice_key(table, None, f"left-{seat.held_since}")
        told = writer.to(seat.number, "left", Kind.LOBBY, title, line, key=key)
        nudges += [replace(nudge, person_id=old_person.pk) for nudge in told]
    outbox.post(nudges)


def offers(writer: NudgeWriter, engine: TableEngine) -> Iterator[Nudge]:
    for fact in (fact for entry in engine.entries for fact in entry.facts):
        if isinstance(fact, SeatOffered) and fact.seat in engine.state.offered:
            subject = _subject(fact.seat)
            title = _("The others are offering your seat to a newcomer")
            line = _("Come back before someone takes it, and it stays yours.")
            yield from writer.to(fact.seat, subject, Kind.STRIKE, title, line)
            title = _("{who}’s seat is open to a newcomer", who=Who(fact.seat))
            line = _("Everyone agreed. Send its link to a friend from the table.")
            for voter in engine.voters:
                yield from writer.to(voter, subject, Kind.LOBBY, title, line)


def ended_offers(engine: TableEngine) -> Iterator[tuple[int, str]]:
    """The seats and subjects of the nudges above that these moves have made untrue."""
    for fact in (fact for entry in engine.entries for fact in entry.facts):
        if isinstance(fact, SeatWithdrawn | StandInEnded):
            yield from ((reader, _subject(fact.seat)) for reader in engine.people)


def _subject(seat: int) -> str:
    return f"offered-{seat}"
