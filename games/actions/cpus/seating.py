"""Filling seats with CPUs, and setting their pace."""

import secrets
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions import colors, invitations, lobby
from games.actions.locking import lock_table
from games.errors import Illegal, Invalid
from games.models import Seat, Table
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.levels import Level


def add(
    table_id: UUID, host: Person, character: str = "", level: str = Level.NORMAL, color: str = ""
) -> Table:
    """With no character, any that is free."""
    with lock_table(table_id) as locked:
        table, seats = locked.table, locked.seats
        lobby.require_host(locked, host)
        lobby.require_lobby(table)
        if not invitations.has_room(table, seats):
            raise Illegal(_("Every seat at this table is taken or held."))
        seat = new_seat(table, seats, character, level, color)
        seat.save()
        seats.append(seat)
        table.changed_at = locked.now
    return table


def new_seat(
    table: Table, seats: Sequence[Seat], character: str, level: str, color: str = ""
) -> Seat:
    if character and character not in CAST:
        raise Invalid(_("The characters are: %(names)s.") % {"names": ", ".join(CAST)})
    if level not in list(Level):
        raise Invalid(_("The levels are: %(levels)s.") % {"levels": ", ".join(Level)})
    free = free_characters(seats)
    if character and character not in free:
        raise Illegal(_("%(name)s already has a seat here.") % {"name": CAST[character].name})
    token = character or secrets.choice(free)
    color = colors.for_cpu(seats, color or colors.CPU_COLORS[token])
    # Its share in the dice is plain to see, so that the server gains no second say in them.
    return Seat(table=table, number=len(seats), token=token, color=color, level=level, nonce=token)


def free_characters(seats: Sequence[Seat]) -> list[str]:
    taken = {seat.token for seat in seats}
    return [key for key in CAST if key not in taken]


def set_pace(table_id: UUID, person: Person, *, fast: bool) -> None:
    with lock_table(table_id) as locked:
        locked.seat_of(person)
        locked.table.cpus_are_fast = fast
