"""One page's socket: who is on it, and what each of its messages does."""

# Channels' consumers have no annotations.
# mypy: disable-error-code="no-untyped-call"

import asyncio
import logging
import secrets
import time
from collections import deque
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.db import DatabaseError
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import languages
from accounts.errors import UserError
from accounts.models import Person
from accounts.throttle import Limit, Throttled
from games import table_forms
from games.actions import broadcast, presence, visits
from games.actions.access import TableAccess, get_access
from games.errors import Invalid, NotFound, Unconfirmed
from games.models.seat import seat_of
from games.sockets import messages
from games.sockets.chat_frames import Reader
from games.sockets.frames import ClientState, frame
from games.sockets.open_tables import open_tables
from games.sockets.table_sockets import NO_ACCESS, RECONNECT, TableSockets
from games.sockets.threads import READERS, run_in
from notifications import outbox

logger = logging.getLogger(__name__)

MESSAGES_A_SECOND = 200
CONNECTIONS = Limit("240/minute", "socket-connections")
BACKLOG_LIMIT = 1000


class TableConsumer(AsyncWebsocketConsumer):
    person: Person
    table_sockets: TableSockets
    is_chat_only = False
    """The chat's own page is sent no table, and is not a visit to one."""
    client: ClientState | None = None
    """None until the person has been let in, and again once they have left."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` when a handler fails.
            if self.client:
                await self._leave(self.client)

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
            access = await run_in(READERS, self._admit)
        except UserError as error:
            await self.close(NO_ACCESS if isinstance(error, NotFound) else RECONNECT)
            return
        self.groups = [broadcast.person_group(person.pk)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)

        text = self.scope["query_string"][: messages.QUERY_LIMIT].decode("ascii", "ignore")
        query = QueryDict(text)
        self.client = ClientState(person, languages.or_default(query.get("language")))
        self.outgoing: asyncio.Queue[str | int] = asyncio.Queue()
        self.received_at: deque[float] = deque(maxlen=MESSAGES_A_SECOND)
        self.sender = asyncio.create_task(self._send_in_order())
        self.open_tables = open_tables(asyncio.get_running_loop())
        reader = Reader(person.pk, self.client.language, query.get("chat") == "open")
        follower = reader if "chat" in query else None
        self.chat = self.open_tables.join_chat(access.table.pk, self, follower)
        self.is_chat_only = query.get("only") == "chat"
        if not self.is_chat_only:
            self.table_sockets = self.open_tables.join(access, self.client, self)
        await self.open_tables.listen()
        if follower:
            self.chat.follow(self, follower)
        if not self.is_chat_only:
            await self._show_table(self.client, access, is_visit=query.get("visit") == "1")

    async def _show_table(self, client: ClientState, access: TableAccess, is_visit: bool) -> None:
        if is_visit and access.seat and access.table.is_live:
            await self.table_sockets.change(self._visit)
        elif not (access.seat and access.table.started_at):
            await self.table_sockets.greet(client, access.table.version)
        else:
            await self.table_sockets.refresh()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.client:
            with translation.override(self.client.language):
                await self._answer(self.client, text_data or bytes_data or "")

    async def _answer(self, client: ClientState, data: str | bytes) -> None:
        key, answer = "", {}
        try:
            message = messages.decode(data)
            key = message.key
            self._check_rate()
            await self._handle(client, message)
        except UserError as error:
            answer = {"refusal": error.message, "error": error.code, "field": error.field}
            if isinstance(error, Unconfirmed):
                answer["go_ahead"] = error.go_ahead
        except DatabaseError:
            raise  # The socket closes, and the page sends its move again on the next one.
        except Exception:
            logger.exception("A socket's message failed.")
            answer = {"refusal": _("Something broke at our end. Try again."), "error": "broken"}
        self.enqueue(frame(answers=key, **answer))

    async def person_cut_off(self, event: dict[str, Any]) -> None:
        """Perhaps only some of the person's sign-ins have ended: connecting again finds out."""
        if self.client:
            await self._leave(self.client)
            await self.close(RECONNECT)

    def enqueue(self, frame_or_close_code: str | int) -> None:
        self.outgoing.put_nowait(frame_or_close_code)

    async def _send_in_order(self) -> None:
        """This is a task of its own, so that one slow phone holds up nobody else."""
        with suppress(OSError, RuntimeError):  # The browser has gone.
            while isinstance(item := await self.outgoing.get(), str):
                if self.outgoing.qsize() >= BACKLOG_LIMIT:
                    break
                await self.send(item)
            await self.close(item if isinstance(item, int) else RECONNECT)

    async def _handle(self, client: ClientState, message: messages.Message) -> None:
        if isinstance(message, messages.Echo):
            return
        if isinstance(message, messages.FollowChat):
            self.chat.follow(self, Reader(client.person.pk, client.language, message.open))
            return
        if isinstance(message, messages.Ping | messages.Visit):
            await self.chat.catch_up(self)
        elif self.is_chat_only:
            raise Invalid(_("This connection carries only the chat."))
        if self.is_chat_only:
            return
        sockets = self.table_sockets
        match message:
            case messages.SubmitForm():
                await self._submit(client, message)
            case messages.OpenSheet():
                await sockets.open_sheet(client, message.sheet)
            case messages.Visit() if sockets.builder.table.started_at:
                await sockets.change(self._visit)
            case messages.Ping() | messages.Visit():
                if sockets.builder.table.started_at:
                    await run_in(READERS, self._note_present)
                else:  # A live game that starts by itself waits for those who are not there.
                    where = sockets.builder.table.pk, client.person.pk
                    await run_in(READERS, partial(presence.note_connected, *where))
                if await run_in(READERS, sockets.builder.is_behind):
                    await sockets.refresh()

    async def _submit(self, client: ClientState, message: messages.SubmitForm) -> None:
        table = self.table_sockets.builder.table
        try:
            form = QueryDict(message.fields, mutable=True)
        except TooManyFieldsSent:
            raise Invalid(_("That form has too many fields.")) from None
        form["key"] = message.key or secrets.token_hex()
        is_a_move = table_forms.is_a_move(form)
        move = table_forms.read_request(table, client.person, form) if is_a_move else None

        def submit_alone() -> TableAccess | None:
            with translation.override(client.language):
                return table_forms.submit(table, client.person, form)

        await self.table_sockets.change(submit_alone, move)

    def _check_rate(self) -> None:
        now = time.monotonic()
        if len(self.received_at) == MESSAGES_A_SECOND and now - self.received_at[0] < 1:
            raise Throttled(1)
        self.received_at.append(now)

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
        visits.visit(self._access())
        if self.client:
            self.client.is_arriving = True

    def _note_present(self, *, arriving: bool = False) -> None:
        table, seats = self.table_sockets.builder.table, self.table_sockets.builder.seats
        outbox.note_looking(self.person.pk, str(table.pk))
        if not table.is_live:  # Only standing orders need to know.
            presence.note_connected(table.pk, self.person.pk)
        else:
            before = presence.connected(table.pk, seats)
            presence.note_connected(table.pk, self.person.pk)
            if arriving or presence.connected(table.pk, seats) != before:
                broadcast.table_changed(table.pk)

    async def _leave(self, client: ClientState) -> None:
        self.client = None
        self.sender.cancel()
        self.open_tables.leave_chat(self.chat, self)
        if self.is_chat_only:
            return
        self.open_tables.leave(self.table_sockets, client)
        table, others = self.table_sockets.builder.table, self.table_sockets.sockets
        is_seated = seat_of(table, self.table_sockets.builder.seats, client.person.pk)
        if table.is_live and is_seated and all(other.person != client.person for other in others):
            await run_in(READERS, partial(presence.note_gone, table.pk, client.person.pk))
            await run_in(READERS, partial(broadcast.table_changed, table.pk))
