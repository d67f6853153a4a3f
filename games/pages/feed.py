"""What each open socket of a table has been sent, and what it should be sent next."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import TypeAlias
from uuid import UUID

import msgspec
from django.http import QueryDict
from django.utils import timezone, translation
from markupsafe import Markup

from accounts.models import Person
from games.actions.access import TableAccess
from games.models import Seat, Table
from games.models.seat import seat_of, seats_at
from games.pages.context import PageRequest
from games.pages.renderer import TableRenderer

Drawn: TypeAlias = dict[tuple[int | None, str], dict[str, Markup]]
"""Regions by viewer and open sheet, so that a crowd of spectators is drawn for once."""


class Frame(msgspec.Struct, frozen=True):
    text: str
    version: int | None = None
    regions: dict[str, Markup] = {}
    """What it brings a page up to."""


def saying(**message: object) -> Frame:
    return Frame(_text(message))


@dataclass(eq=False)
class Screen:
    """The page at the far end of one socket."""

    person: Person
    language: str
    sheet: str = ""
    """The query string of the open sheet."""
    version: int | None = None
    regions: dict[str, Markup] = field(default_factory=dict)

    def open_sheet(self, query: str) -> None:
        self.sheet = query
        self.regions.pop("sheet", None)

    def note_sent(self, frame: Frame) -> None:
        if frame.version is not None:
            self.version = frame.version
            self.regions.update(frame.regions)


Frames: TypeAlias = dict[Screen, Frame | None]
"""None is for someone who no longer has a place at the table."""


class Feed:
    """A table as it was read once. Its caller lets one thread in at a time."""

    def __init__(
        self, table: Table, seats: list[Seat], renderer: TableRenderer | None = None
    ) -> None:
        self.table, self.seats, self._renderer = table, seats, renderer

    @property
    def table_id(self) -> UUID:
        return self.table.pk

    def is_behind(self) -> bool:
        return not Table.objects.filter(pk=self.table_id, version=self.table.version).exists()

    def following(self, access: TableAccess | None = None) -> "Feed":
        """From the place that a move has just returned, or else from the database."""
        table = access.table if access else Table.objects.get(pk=self.table_id)
        seats = access.seats if access else seats_at(table)
        if not table.started_at:
            return Feed(table, seats)
        return Feed(
            table,
            seats,
            TableRenderer(table, seats, self._renderer, access.engine if access else None),
        )

    def frames(self, screens: Iterable[Screen]) -> Frames:
        seated = {screen: seat_of(self.table, self.seats, screen.person.pk) for screen in screens}
        watchers: set[int] = set()
        if not all(seated.values()):
            watchers = set(self.table.watchers.values_list("person_id", flat=True))
        frames: Frames = dict.fromkeys(seated)
        now = timezone.now()
        admitted = [one for one, seat in seated.items() if seat or one.person.pk in watchers]
        for language in {screen.language for screen in admitted}:
            drawn: Drawn = {}
            with translation.override(language):
                for screen in admitted:
                    if screen.language == language:
                        frames[screen] = self._frame(screen, seated[screen], drawn, now)
        return frames

    def _frame(self, screen: Screen, seat: Seat | None, drawn: Drawn, now: datetime) -> Frame:
        if (renderer := self._renderer) is None:
            return saying(lobby=True)
        viewer, version, sheet = self.table.viewer_in(seat), self.table.version, screen.sheet
        if (viewer, sheet) not in drawn:
            drawn[viewer, sheet] = renderer.regions(viewer, _visit(sheet), screen.language)
        regions, sent = drawn[viewer, sheet], screen.regions
        changed = {name: html for name, html in regions.items() if html != sent.get(name)}
        message = {
            "version": version,
            "now": now,
            "regions": changed,
            "sheet": sheet,
            "news": renderer.news(viewer, screen.version or version, screen.language),
            "awaited": self.table.is_kept_waiting_by(seat),
        }
        return Frame(_text(message), version, changed)


Update: TypeAlias = tuple[Feed, Frames]


def _text(message: dict[str, object]) -> str:
    return msgspec.json.encode(message, enc_hook=_encoded).decode()


@lru_cache(maxsize=128)
def _encoded(region: Markup) -> msgspec.Raw:
    """A public region is about to go to the table's other sockets too."""
    return msgspec.Raw(msgspec.json.encode(str.__str__(region)))


@lru_cache(maxsize=256)
def _visit(sheet: str) -> PageRequest:
    return PageRequest(QueryDict(sheet))
