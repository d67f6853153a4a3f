"""From an invite to the first roll."""

import re
import secrets
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import coins
from accounts.errors import UserError
from accounts.models import Block, Person
from games.actions import lobby_clock, nudges
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.errors import Illegal, Invalid
from games.models import Exclusion, Seat, Table, Watcher
from games.models.seat import seat_of
from games.table import codec, play
from games.table.orders_state import OrdersState
from games.table.state import Status
from notifications import outbox

MOST_WATCHERS = 500


def join(table_id: UUID, person: Person, *, token: str = "", nonce: str = "") -> Table:
    """Take a seat. Someone who has one keeps it."""
    with lock_table(table_id) as locked:
        table, seats = locked.table, locked.seats
        if seat_of(table, seats, person.pk):
            return table
        require_room(table, seats)
        _require_welcome(locked, person)
        seat = new_seat(table, seats, person, token, nonce)
        seat.save()
        seats.append(seat)
        table.watchers.filter(person=person).delete()
        table.changed_at = locked.now
        nudges.someone_joined(table, seats)
    return table


def require_room(table: Table, seats: Sequence[Seat]) -> None:
    require_lobby(table)
    if len(seats) >= table.ruleset.seat_counts[-1]:
        raise Illegal(_("Every seat at this table is taken. You can still watch."))


def new_seat(table: Table, seats: Sequence[Seat], person: Person, token: str, nonce: str) -> Seat:
    """With the token asked for, or another if someone was quicker."""
    if token and token not in (theirs := coins.tokens_of(person)):
        raise Invalid(_("Your tokens are: %(tokens)s.") % {"tokens": ", ".join(theirs)})
    if not re.fullmatch(r"[ -+\--~]{0,128}", nonce):
        raise Invalid(_("A nonce is up to 128 plain ASCII characters, with no comma."))
    free, plan = free_tokens(seats, person), table.starting_plan
    return Seat(
        table=table,
        number=len(seats),
        person=person,
        token=token if token in free else free[0],
        nonce=nonce or secrets.token_hex(16),
        orders=codec.encode(OrdersState(plan.orders)) if plan else "",
    )


def free_tokens(seats: Sequence[Seat], person: Person | None) -> list[str]:
    taken = {seat.token for seat in seats}
    return [token for token in coins.tokens_of(person) if token not in taken]


def change_token(table_id: UUID, person: Person, token: str) -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        require_lobby(locked.table)
        if token != seat.token and token not in free_tokens(locked.seats, person):
            raise Illegal(_("Someone else has that token, or it is not yours. Pick another."))
        seat.token = token
        seat.save(update_fields=["token"])
        locked.table.changed_at = locked.now


def watch(table_id: UUID, person: Person) -> Table:
    with lock_table(table_id) as locked:
        table = locked.table
        if seat_of(table, locked.seats, person.pk) or table.watchers.filter(person=person).exists():
            return table
        _require_welcome(locked, person)
        if table.watchers.count() >= MOST_WATCHERS:
            raise Illegal(
                _("This table has %(count)d spectators already.") % {"count": MOST_WATCHERS}
            )
        Watcher.objects.create(table=table, person=person)
        table.changed_at = locked.now
    return table


def stop_watching(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        if locked.table.watchers.filter(person=person).delete()[0]:
            locked.table.changed_at = locked.now


def leave(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        if locked.table.started_at:
            raise Illegal(_("The game has already started."))
        vacate(locked, seat)


def remove(table_id: UUID, host: Person, seat_id: int) -> None:
    with lock_table(table_id) as locked:
        require_host(locked, host)
        require_lobby(locked.table)
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None or seat.person == host:
            raise Illegal(_("That player is no longer in the lobby."))
        if seat.person:
            Exclusion.objects.get_or_create(table=locked.table, person=seat.person)
        vacate(locked, seat)


def vacate(locked: LockedTable, seat: Seat) -> None:
    """Take a seat out of a lobby. If it was the host's, whoever came next is host."""
    table, seats = locked.table, locked.seats
    seats.remove(seat)
    seat.delete()
    _renumber(seats)
    table.changed_at = locked.now
    nudges.withdraw_lobby(table)
    if not seat_of(table, seats, table.host_id):
        table.host = next((other.person for other in seats if other.person), None)
    if table.host_id is None:
        lobby_clock.close(table)


def extend(table_id: UUID, host: Person) -> None:
    """Give the lobby its full time again, even after it has closed."""
    with lock_table(table_id) as locked:
        require_host(locked, host)
        if locked.table.started_at:
            raise Illegal(_("The game has already started."))
        lobby_clock.renew(locked.table, locked.now)
        nudges.withdraw_lobby(locked.table)


def start(table_id: UUID, host: Person) -> Table:
    with lock_table(table_id) as locked:
        table = locked.table
        require_host(locked, host)
        require_lobby(table)
        if len(locked.seats) not in table.ruleset.seat_counts:
            raise Illegal(_("It takes at least two to play. Invite someone, or add a CPU."))
        chance = table.chance(locked.seats)
        locked.seats = chance.shuffled(locked.seats)
        _renumber(locked.seats)
        table.started_at = locked.now
        table.snapshot = codec.encode(table.blank_state(len(locked.seats)))
        engine = locked.load_engine()
        engine.chance = chance
        play.start(engine, [seat.number for seat in locked.seats if seat.is_cpu])
        nudges.withdraw_lobby(table)
        outbox.note_looking(host.pk, str(table.pk))
    return table


def _renumber(seats: Sequence[Seat]) -> None:
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])


def require_lobby(table: Table) -> None:
    if table.status == Status.CLOSED:
        raise Illegal(_("This invite has expired. Its host can open the lobby again."))
    if table.status != Status.LOBBY:
        raise Illegal(_("The game has already started."))


def require_host(locked: LockedTable, person: Person) -> None:
    locked.seat_of(person)
    if locked.table.host_id != person.pk:
        raise UserError(_("Only the host can do that."))


def _require_welcome(locked: LockedTable, person: Person) -> None:
    players = [seat.person_id for seat in locked.seats]
    if (
        locked.table.is_local
        or locked.table.exclusions.filter(person=person).exists()
        or Block.objects.filter(blocker__in=players, blocked=person).exists()
    ):
        raise UserError(_("You cannot join this room."))
