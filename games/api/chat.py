"""The calls for a table's chat, and for its rematch."""

from datetime import datetime
from typing import Literal, cast
from uuid import UUID

from msgspec import Struct

from games.actions import rematch
from games.actions.access import get_access
from games.actions.chat import reading, writing
from games.api import shapes
from games.api.calls import show_table
from games.api.routing import Call, route

Kind = Literal["player", "table", "moderator"]


class NewMessage(shapes.Body):
    """One or the other."""

    text: str = ""
    reaction: shapes.Word = ""


class ChatMessage(Struct):
    number: int
    at: datetime
    kind: Kind
    seat: int | None
    name: str | None
    text: str
    reaction: str | None
    reason: str | None


class ChatMessages(Struct):
    messages: list[ChatMessage]
    more: bool


class Rematch(shapes.Body):
    nonce: shapes.Word = ""


@route("GET", "tables/{id}/chat", gives=ChatMessages, query=["after"])
def list_messages(call: Call, id: UUID) -> ChatMessages:
    """The chat after a number, less those whom you mute or block. It marks nothing as read."""
    page = reading.after(get_access(id, call.person.pk), call.person.pk, call.number("after"))
    return ChatMessages([_shown(line) for line in page.lines], page.more)


@route("POST", "tables/{id}/chat", takes=NewMessage, gives=ChatMessage)
def post_message(call: Call, id: UUID) -> ChatMessage:
    """Say something, or react with clap, laugh, gasp, ouch, deal or thanks."""
    access, body = get_access(id, call.person.pk), call.body(NewMessage)
    message = writing.say(access, text=body.text, reaction=body.reaction)
    return _shown(reading.lines_of([message], access.seats)[0])


@route("POST", "tables/{id}/rematch", takes=Rematch, gives=shapes.View)
def play_again(call: Call, id: UUID) -> shapes.View:
    """Open a finished table's rematch, or take a seat at it. Gives the new table."""
    return show_table(call, rematch.rematch(id, call.person, nonce=call.body(Rematch).nonce).pk)


def _shown(line: reading.Line) -> ChatMessage:
    return ChatMessage(
        number=line.number,
        at=line.at,
        kind=cast(Kind, line.kind),
        seat=line.seat,
        name=None if line.is_notice else line.name,
        text=line.words,
        reaction=line.reaction or None,
        reason=line.reason or None,
    )
