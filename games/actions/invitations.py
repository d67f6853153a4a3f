"""Who is invited to a lobby, and the seats that it holds for them."""

from collections.abc import Sequence
from copy import copy

from django.db.models import QuerySet

from accounts.models import Person
from games.models import Invitation, Seat, Table
from games.models.seat import tell_apart
from games.table.state import Status


def absent(table: Table, seats: Sequence[Seat]) -> list[Invitation]:
    """One for each invited person who has no seat. Their names differ from the seats' own."""
    seated = {seat.person_id for seat in seats}
    found = [one for one in table.invitations.all() if one.person_id not in seated]
    tell_apart([*map(copy, seats), *(one.seat for one in found)])
    return found


def held(table: Table, seats: Sequence[Seat]) -> list[Invitation]:
    return [one for one in absent(table, seats) if one.status == Invitation.Status.HELD]


def of(table: Table, person_id: int) -> Invitation | None:
    """The person's own, as far as they may know of it."""
    theirs = (one for one in table.invitations.all() if one.person_id == person_id)
    return next((one for one in theirs if not one.is_hidden), None)


def to(person: Person) -> QuerySet[Invitation]:
    return person.invitations.filter(is_hidden=False)


def has_room(table: Table, seats: Sequence[Seat], person_id: int | None = None) -> bool:
    """Whether a lobby has a seat that is neither taken nor held for someone else."""
    if table.status != Status.LOBBY:
        return False
    for_others = [one for one in held(table, seats) if one.person_id != person_id]
    return len(seats) + len(for_others) < table.ruleset.seat_counts[-1]
