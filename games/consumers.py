"""A table's socket: forms come in, and the regions that changed go out."""

# Channels' consumers have no annotations.
# mypy: disable-error-code="no-untyped-call"

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.db import DatabaseError
from django.http import QueryDict
from django.urls import path, re_path
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Person
from accounts.throttle import Limit, Throttled
from games.actions import broadcast, play, presence
from games.actions.access import TableAccess, get_access
from games.errors import Invalid, NotFound
from games.pages import posting
from games.pages.audience import Audience
from games.pages.feed import Frame, Screen, saying
from games.pages.threads import READERS, run
from notifications import outbox

logger = logging.getLogger(__name__)

MESSAGE_LIMIT = 16_000
MESSAGES_A_SECOND = 200
CONNECTIONS = Limit("240/minute", "socket-connections")
BACKLOG_LIMIT = 1000
NO_ACCESS, RECONNECT = 4403, 4000
_HANG_UP = Frame("")

Query = Annotated[str, msgspec.Meta(max_length=990)]


class Message(msgspec.Struct, tag_field="do", tag=str.lower):
    key: Annotated[str, msgspec.Meta(max_length=64)] = ""
    """Comes back in `answers`."""


class Move(Message):
    fields: str = ""
    """A form, encoded as it would be posted."""


class Look(Message):
    sheet: Query = ""


class Visit(Message):
    """The page has come back to the foreground."""


class Ping(Message):
    """The page is still in the foreground."""


_MESSAGES = msgspec.json.Decoder(Move | Look | Visit | Ping)


class TableConsumer(AsyncWebsocketConsumer):
    person: Person
    audience: Audience
    screen: Screen | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first wait its turn on the one thread that all sockets share.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not self._is_from_our_page():
            await self.close()
            return
        # Channels' session middleware would look into every frame that is sent.
        store = import_module(settings.SESSION_ENGINE).SessionStore
        session = store(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        person = self.person = await get_user({"session": session})
        await self.accept()
        try:
            access = await run(READERS, self._admit)
        except UserError as refusal:
            await self.close(NO_ACCESS if isinstance(refusal, NotFound) else RECONNECT)
            return
        self.groups = [broadcast.person_group(person.pk)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)

        query = QueryDict(self.scope["query_string"][:990].decode("ascii", "ignore"))
        self.screen = Screen(person, _language(query.get("language")), query.get("sheet", ""))
        self.outgoing: asyncio.Queue[Frame | None] = asyncio.Queue()
        self.heard: deque[float] = deque(maxlen=MESSAGES_A_SECOND)
        self.sender = asyncio.create_task(self._send_in_order())
        self.audience = Audience.join(access, self.screen, self)
        if query.get("visit") == "1" and access.table.is_live:
            await self.audience.write(self._visit)
        await self.audience.refresh()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` when a handler fails.
            if self.screen:
                await self._depart(self.screen)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.screen is None:
            return
        key, answer = "", {}
        try:
            message = _read(text_data or bytes_data or "")
            key = message.key
            self._keep_pace()
            await self._act(self.screen, message)
        except UserError as refusal:
            answer = {"refusal": refusal.message, "error": refusal.code}
        except DatabaseError:
            raise  # The socket closes, and the page sends its move again on the next one.
        except Exception:
            logger.exception("A socket's message failed.")
            answer = {"refusal": _("Something broke at our end. Try again."), "error": "broken"}
        self.deliver(saying(answers=key, **answer))

    async def person_cut_off(self, event: dict[str, Any]) -> None:
        """Perhaps only some of the person's sign-ins have ended: connecting again finds out."""
        if self.screen:
            await self._depart(self.screen)
            await self.close(RECONNECT)

    def deliver(self, frame: Frame | None) -> None:
        self.outgoing.put_nowait(frame)

    def hang_up(self) -> None:
        self.deliver(_HANG_UP)

    async def _send_in_order(self) -> None:
        """Apart from the drawing, so that one slow phone holds up nobody else."""
        with suppress(OSError, RuntimeError):  # The browser has gone.
            while frame := await self.outgoing.get():
                if frame is _HANG_UP or self.outgoing.qsize() >= BACKLOG_LIMIT:
                    break
                await self.send(frame.text)
            await self.close(RECONNECT if frame else NO_ACCESS)

    async def _act(self, screen: Screen, message: Message) -> None:
        audience = self.audience
        match message:
            case Move():
                await self._move(screen, message)
            case Look():
                await audience.open_sheet(screen, message.sheet)
            case Visit():
                await audience.write(self._visit)
                await audience.refresh()
            case Ping():
                await run(READERS, self._note_present)
                if await run(READERS, audience.feed.is_behind):
                    await audience.refresh()

    async def _move(self, screen: Screen, message: Move) -> None:
        def post() -> TableAccess | None:
            with translation.override(screen.language):
                try:
                    form = QueryDict(message.fields, mutable=True)
                except TooManyFieldsSent:
                    raise Invalid(_("That form has too many fields.")) from None
                form["key"] = message.key
                return posting.post(self.audience.feed.table, screen.person, form)

        await self.audience.play(post)

    def _keep_pace(self) -> None:
        now = time.monotonic()
        if len(self.heard) == MESSAGES_A_SECOND and now - self.heard[0] < 1:
            raise Throttled(1)
        self.heard.append(now)

    def _is_from_our_page(self) -> bool:
        """An allowed host is not enough: another port of it is another site."""
        headers: dict[bytes, str] = {
            name: value.decode("latin-1") for name, value in self.scope["headers"]
        }
        origin = headers.get(b"origin", "")
        return origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get(b"host")

    def _access(self) -> TableAccess:
        return get_access(self.scope["url_route"]["kwargs"]["table_id"], self.person.pk)

    def _admit(self) -> TableAccess:
        access = self._access()
        CONNECTIONS.hit(self.person.pk)
        return access

    def _visit(self) -> None:
        self._note_present(arriving=True)
        play.visit(self._access())

    def _note_present(self, *, arriving: bool = False) -> None:
        feed, person_id = self.audience.feed, self.person.pk
        outbox.note_looking(person_id, str(feed.table_id))
        if not feed.table.is_live:  # Only standing orders need to know.
            presence.note_connected(feed.table_id, person_id)
        else:
            before = presence.connected(feed.table_id, feed.seats)
            presence.note_connected(feed.table_id, person_id)
            if arriving or presence.connected(feed.table_id, feed.seats) != before:
                broadcast.table_changed(feed.table_id)

    async def _depart(self, screen: Screen) -> None:
        self.screen = None
        self.sender.cancel()
        self.audience.leave(screen)
        table = self.audience.feed.table
        if table.is_live and all(
            other.person != screen.person for other in self.audience.listeners
        ):
            await run(READERS, partial(presence.note_gone, table.pk, screen.person.pk))
            await run(READERS, partial(broadcast.table_changed, table.pk))


def _read(data: str | bytes) -> Message:
    if len(data) > MESSAGE_LIMIT:
        raise Invalid(
            _("A message can be %(limit)d characters at most.") % {"limit": MESSAGE_LIMIT}
        )
    try:
        message: Message = _MESSAGES.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Invalid(_("That message could not be read. Reload the page.")) from None
    return message


def _language(code: str | None) -> str:
    return code if code and code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


_routes = [
    path("t/<uuid:table_id>/socket", TableConsumer.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
sockets = AllowedHostsOriginValidator(CookieMiddleware(URLRouter(_routes)))
