"""A chat as many people see it at once, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max, Window
from django.db.models.functions import RowNumber

from accounts.models import Block, Mute
from games.actions.chat.reading import MOST_UNREAD, PAGE
from games.models import Bookmark, Message, Seat, Table
from games.models.seat import seat_of
from games.models.sql import seats_at

RECENT = 120
"""So many messages fill a page and a badge, unless a reader skips many of them."""


@dataclass(frozen=True)
class Viewpoint:
    """All that sets a reader apart. Those who have the same one see the same chat."""

    author_id: int | None
    """The reader, if they have written anything."""
    avoided: frozenset[int]
    read_until: int


class Audience:
    """Those of some people who may read a table's chat, and what each of them sees there."""

    def __init__(self, table_id: UUID, people: Collection[int], looking: Collection[int]) -> None:
        """`looking` are the people who have the chat open, and so have nothing unread."""
        self.seats: list[Seat] = []
        admitted: set[int] = set()
        for table in Table.objects.filter(pk=table_id).defer("snapshot"):
            self.seats = seats_at(table)
            watchers = set(table.watchers.values_list("person_id", flat=True))
            admitted = {pk for pk in people if pk in watchers or seat_of(table, self.seats, pk)}
        shown = Message.objects.filter(table=table_id, is_hidden=False).select_related("person")
        self.messages = list(shown.reverse()[:RECENT])
        """Newest first."""
        self.last_number = self.messages[0].number if self.messages else 0
        marks = dict(Bookmark.objects.filter(table=table_id).values_list("person", "number"))
        self.newly_read = {
            pk for pk in admitted.intersection(looking) if marks.get(pk, 0) < self.last_number
        }
        self.unmarked = self.newly_read - marks.keys()
        marks |= dict.fromkeys(looking, self.last_number)
        self.viewpoints = self._viewpoints(admitted, marks)
        if len(self.messages) == RECENT and any(map(self._is_short, {*self.viewpoints.values()})):
            # Whichever authors a reader skips, the latest lines of each of the others are enough.
            place = Window(RowNumber(), partition_by="person", order_by="-number")
            older = shown.filter(number__lt=self.messages[-1].number).annotate(place=place)
            self.messages += older.filter(place__lte=RECENT).reverse()
            self.viewpoints = self._viewpoints(admitted, marks)

    def visible(self, viewpoint: Viewpoint) -> list[Message]:
        return [one for one in self.messages if one.person_id not in viewpoint.avoided]

    def unread(self, viewpoint: Viewpoint) -> list[Message]:
        return [
            one
            for one in self.visible(viewpoint)
            if one.number > viewpoint.read_until
            and (one.person_id is None or one.person_id != viewpoint.author_id)
        ][:MOST_UNREAD]

    def _is_short(self, viewpoint: Viewpoint) -> bool:
        has_older_unread = viewpoint.read_until < self.messages[-1].number - 1
        return len(self.visible(viewpoint)) <= PAGE or (
            has_older_unread and len(self.unread(viewpoint)) < MOST_UNREAD
        )

    def _viewpoints(self, people: set[int], marks: dict[int, int]) -> dict[int, Viewpoint]:
        authors = {one.person_id for one in self.messages if one.person_id}
        mutes = Mute.objects.filter(muted__in=authors).values_list("muter", "muted")
        blocks = Block.objects.filter(blocked__in=authors).values_list("blocker", "blocked")
        avoided = defaultdict(set)
        for reader, author in [*mutes, *blocks]:
            avoided[reader].add(author)
        return {
            pk: Viewpoint(pk if pk in authors else None, frozenset(avoided[pk]), marks.get(pk, 0))
            for pk in people
        }


def mark_read(table_id: UUID, audience: Audience) -> None:
    """Moves the bookmarks of all who are looking to the end of what the audience was shown.

    A phone that drops out with the chat open has messages marked until its socket closes. It shows
    them when it reconnects.
    """
    number = audience.last_number
    new = [Bookmark(table_id=table_id, person_id=pk, number=number) for pk in audience.unmarked]
    Bookmark.objects.bulk_create(new, ignore_conflicts=True)
    behind = Bookmark.objects.filter(table=table_id, number__lt=number)
    behind.filter(person__in=audience.newly_read).update(number=number)


def revision(table_id: UUID) -> tuple[int | None, int]:
    """Differs once a message is added or deleted. Hiding one adds the moderator's notice."""
    found = Message.objects.filter(table=table_id).aggregate(last=Max("number"), all=Count("*"))
    return found["last"], found["all"]
