"""From an invite to the first roll."""

import re
import secrets
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import coins
from accounts.errors import UserError
from accounts.models import Block, Person
from games.actions import colors, invitations, lobby_clock, nudges, presence
from games.actions.invitation_blocks import hide_blocked
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.actions.player_states import ShownState, state_at
from games.errors import Illegal, Invalid
from games.models import Exclusion, Invitation, Seat, Table, Watcher
from games.models.seat import renumber, seat_of, tell_apart
from games.rulesets.base import AnyRuleset
from games.table import codec
from games.table.orders_state import OrdersState
from games.table.player_state import StateKind
from games.table.state import Status
from notifications import outbox

MOST_WATCHERS = 500


def join(
    table_id: UUID, person: Person, *, token: str = "", nonce: str = "", color: str = ""
) -> Table:
    """Take a seat. Someone who has one keeps it."""
    with lock_table(table_id) as locked:
        table, seats = locked.table, locked.seats
        if seat_of(table, seats, person.pk):
            return table
        require_welcome(table, seats, person.pk)
        require_room(table, seats, person.pk)
        seat = new_seat(table, seats, person, token, nonce, color)
        seat.save()
        seats.append(seat)
        table.watchers.filter(person=person).delete()
        _answer(table, person.pk, None)
        hide_blocked(table.invitations.all())
        table.changed_at = locked.now
        tell_apart(seats)
        nudges.someone_joined(table, seats)
        if table.is_live:  # Or its first clock would wait for them.
            presence.note_connected(table_id, person.pk)
    return table


def require_room(table: Table, seats: Sequence[Seat], person_id: int | None) -> None:
    require_lobby(table)
    if not invitations.has_room(table, seats, person_id):
        raise Illegal(_("Every seat at this table is taken. You can still watch."))


def new_seat(
    table: Table, seats: Sequence[Seat], person: Person, token: str, nonce: str, color: str = ""
) -> Seat:
    """With the token and the color asked for, or others if someone was quicker."""
    if token and token not in (theirs := coins.tokens_of(person)):
        raise Invalid(_("Your tokens are: %(tokens)s.") % {"tokens": ", ".join(theirs)})
    if not re.fullmatch(r"[ -+\--~]{0,128}", nonce):
        raise Invalid(_("A nonce is up to 128 plain ASCII characters, with no comma."))
    if color:
        colors.require_known(color)
    free, plan = free_tokens(seats, person), table.starting_plan
    seat = Seat(
        table=table,
        number=len(seats),
        person=person,
        token=token if token in free else free[0],
        nonce=nonce or secrets.token_hex(16),
        orders=codec.encode(OrdersState(plan.orders)) if plan else "",
    )
    open_colors = colors.open_to(seats, person)
    colors.give(seat, color if color in open_colors else open_colors[0], seats)
    if not (person.color or table.is_local):
        colors.remember(person, seat.color)
    return seat


def free_tokens(seats: Sequence[Seat], person: Person | None) -> list[str]:
    """The one that they would want comes first."""
    invitation = invitations.of(seats[0].table, person.pk) if seats and person else None
    theirs = coins.tokens_of(person, last=invitation.token if invitation else "")
    taken = {seat.token for seat in seats}
    return [token for token in theirs if token not in taken]


def change_token(table_id: UUID, person: Person, token: str) -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        require_lobby(locked.table)
        if token != seat.token and token not in free_tokens(locked.seats, person):
            raise Illegal(_("Someone else has that token, or it is not yours. Pick another."))
        seat.token = token
        seat.save(update_fields=["token"])
        locked.table.changed_at = locked.now


def change_color(table_id: UUID, person: Person, color: str) -> None:
    """It becomes their color for later tables too."""
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        require_lobby(locked.table)
        colors.require_known(color)
        if color != seat.color and color not in colors.open_to(locked.seats, person):
            raise Illegal(_("Someone else has that color. Pick another."))
        colors.give(seat, color, locked.seats)
        seat.save(update_fields=["color"])
        colors.remember(person, color)
        locked.table.changed_at = locked.now


def watch(table_id: UUID, person: Person) -> Table:
    with lock_table(table_id) as locked:
        table = locked.table
        if seat_of(table, locked.seats, person.pk) or table.watchers.filter(person=person).exists():
            return table
        require_welcome(table, locked.seats, person.pk)
        if table.watchers.count() >= MOST_WATCHERS:
            raise Illegal(
                _("This table has %(count)d spectators already.") % {"count": MOST_WATCHERS}
            )
        Watcher.objects.create(table=table, person=person)
        _decline(locked, person)
        table.changed_at = locked.now
    return table


def stop_watching(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        if locked.table.watchers.filter(person=person).delete()[0]:
            locked.table.changed_at = locked.now


def decline(table_id: UUID, person: Person) -> None:
    """Turn an invitation down. They can still sit down while there is room."""
    with lock_table(table_id) as locked:
        _decline(locked, person)


def _decline(locked: LockedTable, person: Person) -> None:
    table, seats = locked.table, locked.seats
    invitation = invitations.of(table, person.pk)
    if invitation and invitation.status != Invitation.Status.DECLINED:
        _answer(table, person.pk, Invitation.Status.DECLINED)
        table.changed_at = locked.now
        if table.status == Status.LOBBY:
            nudges.someone_declined(table, seats, invitation)


def release(table_id: UUID, person: Person, invitation_id: int) -> None:
    """Stop holding a seat, as its sender or the host. An answer given meanwhile stands."""
    with lock_table(table_id) as locked:
        table = locked.table
        locked.seat_of(person)
        require_lobby(table)
        for held in invitations.held(table, locked.seats):
            if held.pk == invitation_id:
                if held.sender_id != person.pk:
                    require_host(locked, person)
                _answer(table, held.person_id, Invitation.Status.RELEASED)
                nudges.withdraw_lobby(table)
                table.changed_at = locked.now


def _answer(table: Table, person_id: int | None, status: Invitation.Status | None) -> None:
    """With no status, they have sat down."""
    theirs = table.invitations.filter(person=person_id)
    nudges.withdraw_invitations(theirs)
    if status:
        theirs.update(status=status)
    else:
        theirs.delete()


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
            nudges.someone_was_removed(locked.table, locked.seats, seat)
        vacate(locked, seat)


def vacate(locked: LockedTable, seat: Seat) -> None:
    """Take a seat out of a lobby. If it was the host's, whoever came next is host."""
    table, seats = locked.table, locked.seats
    seats.remove(seat)
    seat.delete()
    renumber(seats)
    table.changed_at = locked.now
    nudges.withdraw_lobby(table)
    for held in invitations.held(table, seats):
        # Whoever stays may be a stranger to those whom the leaver invited.
        if not (held.rematch_of_id or seat_of(table, seats, held.sender_id)):
            _answer(table, held.person_id, Invitation.Status.RELEASED)
    if not seat_of(table, seats, table.host_id):
        table.host = next((other.person for other in seats if other.person), None)
    if table.host_id is None:
        lobby_clock.close(table, seats)


def extend(table_id: UUID, host: Person) -> None:
    """Give the lobby its full time again, even after it has closed."""
    with lock_table(table_id) as locked:
        require_host(locked, host)
        if locked.table.started_at:
            raise Illegal(_("The game has already started."))
        lobby_clock.renew(locked.table, locked.now)
        nudges.withdraw_closing(locked.table, locked.seats)
        nudges.withdraw_lobby(locked.table)


def start(table_id: UUID, host: Person, *, without_invited: bool = True) -> Table:
    with lock_table(table_id) as locked:
        table = locked.table
        require_host(locked, host)
        require_lobby(table)
        if len(locked.seats) not in table.ruleset.seat_counts:
            raise Illegal(_("It takes at least two to play. Invite someone, or add a CPU."))
        if not without_invited and invitations.held(table, locked.seats):
            raise Illegal(_("Not everyone has answered yet. Wait, or start without them."))
        locked.start_game()
        outbox.note_looking(host.pk, str(table.pk))
    return table


def set_start_at_players(table_id: UUID, host: Person, count: int | None) -> Table:
    """If that many are seated already, the game starts at once."""
    with lock_table(table_id) as locked:
        require_host(locked, host)
        require_lobby(locked.table)
        require_player_count(locked.table.ruleset, count)
        locked.table.start_at_players, locked.table.changed_at = count, locked.now
        nudges.withdraw_lobby(locked.table)
    return locked.table


def require_player_count(ruleset: AnyRuleset, count: int | None) -> None:
    if count is not None and count not in ruleset.seat_counts:
        limits = {"least": ruleset.seat_counts[0], "most": ruleset.seat_counts[-1]}
        raise Invalid(_("A game can start by itself at %(least)d to %(most)d players.") % limits)


def require_lobby(table: Table) -> None:
    if table.status == Status.CLOSED:
        raise Illegal(_("This invite has expired. Its host can open the lobby again."))
    if table.status != Status.LOBBY:
        raise Illegal(_("The game has already started."))


def require_host(locked: LockedTable, person: Person) -> None:
    locked.seat_of(person)
    if locked.table.host_id != person.pk:
        raise UserError(_("Only the host can do that."))


def require_welcome(table: Table, seats: Sequence[Seat], person_id: int | None) -> None:
    if (state := state_at(table, seats, person_id)) and state.kind is StateKind.REMOVED:
        raise UserError(ShownState.of(state, seats).in_full)
    players = [seat.person_id for seat in seats]
    if table.is_local or Block.objects.filter(blocker__in=players, blocked=person_id).exists():
        raise UserError(_("You cannot join this room."))
