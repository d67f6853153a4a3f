"""The calls for the people you have played with, and for invitations."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from games.actions import acquaintances, invitations, inviting, lobby
from games.api import shapes
from games.api.calls import show_table
from games.api.routing import Call, route
from games.errors import NotFound
from games.models import Invitation
from games.table.state import Status

PAGE = 200

Key = Annotated[int, Meta(ge=1, le=2**53)]


class Acquaintance(Struct):
    person: int
    name: str
    finished: int
    you_won: int
    they_won: int
    you_ahead: int
    they_ahead: int


class Acquaintances(Struct):
    people: list[Acquaintance]
    more: bool


class Invitee(shapes.Body):
    person: Key


class Release(shapes.Body):
    invitation: Key


class ReceivedInvitation(Struct):
    table: UUID
    code: str
    title: str
    game: str
    sender: str | None
    rematch_of: UUID | None
    status: str
    until: datetime


class ReceivedInvitations(Struct):
    invitations: list[ReceivedInvitation]
    more: bool


@route("GET", "people", gives=Acquaintances, query=["offset"])
def list_people(call: Call) -> Acquaintances:
    """The people you have played with, from the latest game back, with your record against each."""
    found = acquaintances.of(call.person, call.number("offset"), PAGE + 1)
    people = [
        Acquaintance(
            it.id, it.name, it.finished, it.you_won, it.they_won, it.you_ahead, it.they_ahead
        )
        for it in found
    ]
    return Acquaintances(people[:PAGE], more=len(people) > PAGE)


@route("GET", "invitations", gives=ReceivedInvitations, query=["offset"])
def list_invitations(call: Call) -> ReceivedInvitations:
    """The open lobbies that you are invited to, newest first. Join one with its code."""
    offset, theirs = call.number("offset"), invitations.to(call.person)
    rows = theirs.filter(table__status=Status.LOBBY).select_related("table", "sender").reverse()
    page = [_received(one) for one in rows[offset : offset + PAGE + 1]]
    return ReceivedInvitations(page[:PAGE], more=len(page) > PAGE)


@route("POST", "tables/{id}/invite", takes=Invitee, gives=shapes.View)
def invite_person(call: Call, id: UUID) -> shapes.View:
    """Hold a seat in your lobby for someone you have played with, and nudge them."""
    return show_table(call, inviting.invite(id, call.person, call.body(Invitee).person).pk)


@route("POST", "tables/{id}/release", takes=Release, gives=shapes.View)
def release_seat(call: Call, id: UUID) -> shapes.View:
    """Stop holding a seat. The host can, and so can whoever sent the invitation."""
    lobby.release(id, call.person, call.body(Release).invitation)
    return show_table(call, id)


@route("POST", "tables/{id}/decline", gives=ReceivedInvitation)
def decline_invitation(call: Call, id: UUID) -> ReceivedInvitation:
    """Turn an invitation or a rematch down, which frees your seat."""
    lobby.decline(id, call.person)
    for invitation in invitations.to(call.person).filter(table=id):
        return _received(invitation)
    raise NotFound


def _received(invitation: Invitation) -> ReceivedInvitation:
    table = invitation.table
    return ReceivedInvitation(
        table=table.pk,
        code=table.code,
        title=table.title,
        game=table.game,
        sender=invitation.sender.name if invitation.sender else None,
        rematch_of=invitation.rematch_of_id,
        status=invitation.status,
        until=table.lobby_until,
    )
