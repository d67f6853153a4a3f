"""What a host, and those who sit with them, are told about their lobby."""

from collections.abc import Iterable, Sequence

from games import titles
from games.actions import broadcast
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.actions.player_states import REMOVED, invited_by, state_at
from games.models import Invitation, Seat, Table
from games.models.seat import seat_of
from games.rulesets.phrase import Phrase, Typed, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from notifications import outbox
from notifications.outbox import Kind

REMATCH = "rematch"
SAME_AGAIN = _("Same table, same rules. One tap takes your seat.")


def someone_joined(table: Table, seats: Sequence[Seat]) -> None:
    _tell_host_who_is_here(table, seats, _("{who} sat down", who=Who(seats[-1].number)))


def someone_is_invited(table: Table, seats: Sequence[Seat], invitation: Invitation) -> None:
    """A rematch leads to the finished game, where one tap answers it."""
    writer, source = NudgeWriter(table, seats), invitation.rematch_of or table
    names = [Who(seat.number) for seat in seats]
    line = _("Your seat is held, at a table with {names}.", names=names)
    nudge = outbox.Nudge(
        key=_invitation_key(invitation),
        person_id=invitation.person_id,
        kind=Kind.LOBBY,
        title=writer.say(invited_by(table, seats, invitation)),
        line=writer.say(SAME_AGAIN if invitation.rematch_of else line),
        path=source.get_absolute_url(),
        topic=str(source.pk),
        topic_title=writer.say(titles.as_value(source.title)),
        clock_speed=table.clock_speed,
        expires_at=table.lobby_until,
    )
    outbox.post([nudge])


def someone_declined(table: Table, seats: Sequence[Seat], invitation: Invitation) -> None:
    name = Typed(invitation.person.name)
    if invitation.rematch_of_id:
        title = _("{name} turned the rematch down", name=name)
    else:
        title = _("{name} is not playing this time", name=name)
    _tell_host_who_is_here(table, seats, title)


def someone_was_removed(table: Table, seats: Sequence[Seat], seat: Seat) -> None:
    """Or they would wait to hear that the game has started."""
    writer, key = NudgeWriter(table, seats), notice_key(table, None, f"removed-{seat.pk}")
    line = REMOVED.detail or REMOVED.headline
    outbox.post(writer.to(seat.number, "lobby", Kind.LOBBY, REMOVED.headline, line, key=key))


def lobby_is_closing(table: Table, seats: Sequence[Seat]) -> None:
    line = ngettext(
        "You are still alone at the table. Keep the lobby open to give friends more time.",
        "{count} of you are at the table. Start the game, or keep the lobby open.",
        len(seats),
    )
    _tell_host(table, seats, _("Your invite is about to expire"), line, urgent=True)


def lobby_has_closed(table: Table, seats: Sequence[Seat]) -> None:
    """Or those who sat down would wait to hear that the game has started."""
    writer, title = NudgeWriter(table, seats), _("The lobby closed before the game began")
    for seat in seats:
        if seat.person_id == table.host_id:
            line = _("Everyone keeps their seat if you open it again.")
        else:
            line = _("You keep your seat if the host opens it again.")
        key = _closing_key(table, seat)
        outbox.post(writer.to(seat.number, "lobby", Kind.LOBBY, title, line, key=key))


def withdraw_closing(table: Table, seats: Sequence[Seat]) -> None:
    outbox.withdraw([_closing_key(table, seat) for seat in seats])


def _closing_key(table: Table, seat: Seat) -> str:
    """A seat's number can change in a lobby."""
    return notice_key(table, None, f"closed-{seat.pk}")


def postpone_lobby(table: Table) -> None:
    outbox.postpone(notice_key(table, None, "lobby"), table.lobby_until, [])


def withdraw_lobby(table: Table) -> None:
    outbox.withdraw([notice_key(table, None, "lobby")])


def withdraw_invitations(invitations: Iterable[Invitation]) -> None:
    """The open pages of a finished game show the invitations to its rematch."""
    if found := list(invitations):
        outbox.withdraw([_invitation_key(one) for one in found])
    for table_id in {one.rematch_of_id for one in found if one.rematch_of_id}:
        broadcast.table_changed(table_id)


def _invitation_key(invitation: Invitation) -> str:
    return f"{invitation.table_id.hex}:{invitation.pk}:invitation"


def _tell_host_who_is_here(table: Table, seats: Sequence[Seat], title: Phrase) -> None:
    if (state := state_at(table, seats, table.host_id)) and state.detail:
        _tell_host(table, seats, title, state.detail, urgent=False)


def _tell_host(
    table: Table, seats: Sequence[Seat], title: Phrase, line: Phrase, *, urgent: bool
) -> None:
    if host := seat_of(table, seats, table.host_id):
        nudges = NudgeWriter(table, seats).to(
            host.number,
            "lobby",
            Kind.LOBBY,
            title,
            line,
            key=notice_key(table, None, "lobby"),
            deadline=table.lobby_until if urgent else None,
            expires_at=table.lobby_until,
        )
        outbox.post(nudges)
