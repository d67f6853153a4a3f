"""Where a person stands at any table, from its lobby to its result."""

from collections.abc import Sequence
from typing import NamedTuple

from games.actions import invitations
from games.errors import NotFound
from games.models import Invitation, Seat, Table
from games.models.seat import former_seat_of, seat_of
from games.models.sql import seats_at
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table.player_state import PlayerState, StateKind, in_game
from games.table.state import Status
from games.table.view import view
from games.translating import spoken

_FAULT = PlayerState(
    StateKind.FAULT, _("The server has a fault with this table"), _("Nobody loses any time by it.")
)
REMOVED = PlayerState(
    StateKind.REMOVED, _("The host removed you from this room"), _("You cannot join or watch it.")
)


class ShownState(NamedTuple):
    """A state in the reader's language."""

    kind: StateKind
    headline: str
    detail: str
    warning: str

    @classmethod
    def of(cls, state: PlayerState, seats: Sequence[Seat]) -> "ShownState":
        def say(phrase: Phrase | None) -> str:
            return spoken(phrase, lambda number: seats[number].name) if phrase else ""

        return cls(state.kind, say(state.headline), say(state.detail), say(state.warning))

    @property
    def in_full(self) -> str:
        return f"{self.headline.rstrip('.')}. {self.detail}"


def state_at(
    table: Table, seats: Sequence[Seat], person_id: int | None, *, is_watching: bool = False
) -> PlayerState | None:
    """None for someone who has nothing to do with the table."""
    seat = seat_of(table, seats, person_id)
    if seat is None and not is_watching:
        return _from_outside(table, seats, person_id)
    if table.status == Status.CLOSED:
        return _closed(table)
    if not table.started_at:
        return _in_lobby(table, seats, seat)
    if table.failing_since:
        return _FAULT
    number = seat.number if seat and not table.is_shared else None
    return in_game(table.ruleset, view(table.load_engine(), None), number, is_local=table.is_local)


def shown_at(
    table: Table, seats: Sequence[Seat], person_id: int | None, *, is_watching: bool = False
) -> ShownState | None:
    state = state_at(table, seats, person_id, is_watching=is_watching)
    return ShownState.of(state, seats) if state else None


def no_place(table: Table, seats: Sequence[Seat], person_id: int | None) -> NotFound:
    """The refusal for someone who neither sits nor watches. A stranger learns nothing from it."""
    shown = shown_at(table, seats, person_id)
    return NotFound(shown.in_full if shown else "")


def at_rematch_of(table: Table, person_id: int | None) -> ShownState | None:
    again = table.rematch
    if again is None or again.status == Status.CLOSED:
        return None
    return shown_at(again, seats_at(again), person_id)


def _closed(table: Table) -> PlayerState:
    reopen = _("Its invite works again if the host opens it.")
    detail = reopen if table.host_id else _("Everyone left.")
    return PlayerState(StateKind.CLOSED, _("The lobby closed before the game began"), detail)


def _in_lobby(table: Table, seats: Sequence[Seat], seat: Seat | None) -> PlayerState:
    if missing := [one.seat.name for one in invitations.held(table, seats)]:
        detail = _("Waiting for {names} to answer.", names=missing)
    elif table.start_at_players:
        detail = ngettext(
            "The game starts by itself when {count} more player sits down.",
            "The game starts by itself when {count} more players sit down.",
            table.start_at_players - len(seats),
        )
    elif seat is None or seat.person_id != table.host_id:
        detail = _("{host} starts the game when everyone is here.", host=_host(table, seats))
    elif len(seats) in table.ruleset.seat_counts:
        detail = _(
            "{count} of you are at the table. Start when everyone is here.", count=len(seats)
        )
    else:
        detail = _("Waiting for friends to sit down.")
    return PlayerState(StateKind.LOBBY, _("In the lobby"), detail)


def _from_outside(table: Table, seats: Sequence[Seat], person_id: int | None) -> PlayerState | None:
    if person_id is None:
        return None
    if any(one.person_id == person_id for one in table.exclusions.all()):
        return REMOVED
    if seat := former_seat_of(seats, person_id):
        detail = _("{who} plays your old seat now. You are welcome to watch.", who=Who(seat.number))
        if not table.is_running:
            detail = _("The game is over.")
        elif seat.person_id is None:
            detail = _("You are welcome to watch.")
        return PlayerState(StateKind.OUT, _("Your seat has passed on"), detail)
    if (invitation := invitations.of(table, person_id)) is None:
        return None
    if table.status == Status.CLOSED:
        return _closed(table)
    is_rematch, is_held = (
        bool(invitation.rematch_of_id),
        invitation.status == Invitation.Status.HELD,
    )
    if table.started_at:
        began = (
            _("The rematch began without you") if is_rematch else _("The game began without you")
        )
        return PlayerState(StateKind.MISSED, began, _("You are welcome to watch."))
    if is_held and is_rematch:
        detail = _("Same table, same rules. Your seat is held for you.")
    elif is_held:
        detail = _("Your seat is held for you.")
    elif invitations.has_room(table, seats):
        detail = _("Your seat is no longer held, but there is still room.")
    else:
        detail = _("Your seat is no longer held, and the table is full.")
    if invitation.status == Invitation.Status.DECLINED:
        said = _("You turned the rematch down") if is_rematch else _("You turned this game down")
        return PlayerState(StateKind.DECLINED, said, detail)
    headline = invited_by(table, seats, invitation)
    return PlayerState(StateKind.INVITED, headline, detail, is_awaited=True)


def invited_by(table: Table, seats: Sequence[Seat], invitation: Invitation) -> Phrase:
    if invitation.rematch_of_id:
        return wants_rematch(_host(table, seats))
    if sender := seat_of(table, seats, invitation.sender_id):
        return _("{who} invites you to {game}", who=Who(sender.number), game=table.ruleset.title)
    return _("The player who invited you has left")


def wants_rematch(host: list[Who]) -> Phrase:
    return _("{who} wants a rematch", who=host)


def _host(table: Table, seats: Sequence[Seat]) -> list[Who]:
    return [Who(seat.number) for seat in seats if seat.person_id == table.host_id]
