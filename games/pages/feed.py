"""What each open socket of a table has been sent, and what it should be sent next."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias
from uuid import UUID

from django.http import QueryDict
from django.utils import timezone, translation

from accounts.models import Person
from games.actions.access import Place
from games.models import Seat, Table
from games.models.seat import seat_of, seats_at
from games.pages.moment import Moment
from games.pages.scene import Visit

Frame: TypeAlias = dict[str, Any]


@dataclass(eq=False)
class Screen:
    """The page at the far end of one socket."""

    person: Person
    language: str
    sheet: str = ""
    """The query string of the open sheet."""
    version: int | None = None
    regions: dict[str, str] = field(default_factory=dict)

    def open_sheet(self, query: str) -> None:
        self.sheet = query
        self.regions.pop("sheet", None)


class Feed:
    """Reads a table once for each change. Its caller lets one thread in at a time."""

    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self._moment: Moment | None = None

    @property
    def table_id(self) -> UUID:
        return self.table.pk

    def is_behind(self) -> bool:
        return not Table.objects.filter(pk=self.table_id, version=self.table.version).exists()

    def read(self, place: Place | None = None) -> None:
        """From the place that a move has just returned, or else from the database."""
        self.table = place.table if place else Table.objects.get(pk=self.table_id)
        self.seats = place.seats if place else seats_at(self.table)
        if self.table.started_at:
            self._moment = Moment(self.table, self.seats, self._moment)

    def frames(self, screens: Iterable[Screen]) -> dict[Screen, Frame | None]:
        """None is for someone who no longer has a place at the table."""
        seated = {screen: seat_of(self.table, self.seats, screen.person.pk) for screen in screens}
        standing = [screen.person.pk for screen, seat in seated.items() if seat is None]
        watchers: set[int] = set()
        if standing:
            watchers = set(self.table.watchers.values_list("person_id", flat=True))
        return {
            screen: self._frame(screen, seat) if seat or screen.person.pk in watchers else None
            for screen, seat in seated.items()
        }

    def _frame(self, screen: Screen, seat: Seat | None) -> Frame:
        if self._moment is None:
            return {"lobby": True}
        viewer, version = self.table.viewer_in(seat), self.table.version
        with translation.override(screen.language):
            regions = self._moment.regions(viewer, Visit(QueryDict(screen.sheet)))
            news = self._moment.news(viewer, screen.version or version)
        changed = {
            name: str.__str__(html)
            for name, html in regions.items()
            if html != screen.regions.get(name)
        }
        screen.regions.update(changed)
        screen.version = version
        return {
            "version": version,
            "now": timezone.now(),
            "regions": changed,
            "sheet": screen.sheet,
            "news": news,
            "awaited": Place(self.table, self.seats, seat).is_awaited,
        }
