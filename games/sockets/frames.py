"""Works out the frame that brings each open page of a table up to date."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

import msgspec
from django.utils import timezone, translation
from markupsafe import Markup

from accounts.models import Person
from games.actions.access import TableAccess
from games.models import Seat, Table
from games.models.seat import seat_of
from games.models.sql import seats_at
from games.pages.context import EMPTY_REQUEST, PageRequest, read_sheet
from games.pages.renderer import TableRenderer
from games.pages.rendering import Locale


def frame(**message: object) -> str:
    # msgspec knows str, but not its subclass Markup.
    return msgspec.json.encode(message, enc_hook=str).decode()


@dataclass(eq=False)
class ClientState:
    """What the page at the far end of one socket is showing."""

    person: Person
    language: str
    sheet: str = ""
    """The query string of the open sheet."""
    version: int | None = None
    regions: dict[str, Markup] = field(default_factory=dict)
    is_arriving: bool = False
    """Its next frame brings "Since you left"."""

    def open_sheet(self, query: str) -> None:
        self.sheet = query
        self.regions.pop("sheet", None)


Frames: TypeAlias = dict[ClientState, str | None]
"""None is for someone who may no longer open the table."""


class FrameBuilder:
    """Holds a table as it was last read. Only one thread may use it at a time."""

    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self._renderer: TableRenderer | None = None

    def is_behind(self) -> bool:
        return not Table.objects.filter(pk=self.table.pk, version=self.table.version).exists()

    def update(self, clients: Iterable[ClientState], moved: TableAccess | None = None) -> Frames:
        """Moves on to the table as a move has just left it, or else as the database has it."""
        table = moved.table if moved else Table.objects.get(pk=self.table.pk)
        seats = moved.seats if moved else seats_at(table)
        renderer = None
        if table.started_at:
            renderer = TableRenderer(table, seats, self._renderer, moved.engine if moved else None)
        frames = _build(table, seats, renderer, clients)
        self.table, self.seats, self._renderer = table, seats, renderer
        return frames

    def frames(self, clients: Iterable[ClientState]) -> Frames:
        return _build(self.table, self.seats, self._renderer, clients)


def _build(
    table: Table, seats: list[Seat], renderer: TableRenderer | None, clients: Iterable[ClientState]
) -> Frames:
    """A client's state changes only once every frame is ready, so a failure loses no update."""
    seated = {client: seat_of(table, seats, client.person.pk) for client in clients}
    frames: Frames = dict.fromkeys(seated)
    if not all(seated.values()):
        watchers = set(table.watchers.values_list("person_id", flat=True))
        seated = {one: seat for one, seat in seated.items() if seat or one.person.pk in watchers}
    if renderer is None:
        return frames | dict.fromkeys(seated, frame(lobby=True))

    now, changes = timezone.now(), {}
    for language in {client.language for client in seated}:
        # Spectators all see the same, so they share one rendering.
        rendered: dict[tuple[int | None, str], dict[str, Markup]] = {}
        with translation.override(language):
            locale = Locale.active()
            for client in [client for client in seated if client.language == language]:
                viewer, sheet = table.viewer_in(seated[client]), client.sheet
                if (viewer, sheet) not in rendered:
                    request = PageRequest(read_sheet(sheet)) if sheet else EMPTY_REQUEST
                    rendered[viewer, sheet] = renderer.regions(viewer, request, locale)
                changes[client] = {
                    name: html
                    for name, html in rendered[viewer, sheet].items()
                    if html != client.regions.get(name)
                }
                if client.is_arriving:
                    changes[client]["since"] = renderer.since_card(viewer)
                frames[client] = frame(
                    version=table.version,
                    now=now,
                    regions=changes[client],
                    sheet=sheet,
                    news=renderer.news(viewer, client.version or table.version, locale),
                    awaited=table.is_kept_waiting_by(seated[client]),
                )
    for client, changed in changes.items():
        client.version, client.is_arriving = table.version, False
        client.regions |= changed
    return frames
