"""A chat as one person sees it. Every read is a slice of one index, however long the chat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Mute
from games.actions.access import TableAccess
from games.actions.chat.lines import REACTIONS, words_of
from games.models import Bookmark, Message, Seat

PAGE = 50
MOST_UNREAD = 99


@dataclass(frozen=True)
class Line:
    """A message as it is shown."""

    id: int
    number: int
    at: datetime
    kind: str
    author_id: int | None
    seat: int | None
    token: str
    color: str
    is_cpu: bool
    name: str
    words: str
    reaction: str
    reason: str
    is_hidden: bool

    @property
    def emoji(self) -> str:
        return REACTIONS[self.reaction][0] if self.reaction else ""

    @property
    def is_notice(self) -> bool:
        return self.kind != Message.Kind.PLAYER


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    more: bool


def lines_of(messages: Iterable[Message], seats: Sequence[Seat]) -> list[Line]:
    by_id = {seat.pk: seat for seat in seats}
    lines = []
    for message in messages:
        seat = by_id.get(message.seat_id or 0)
        # A guest's words stay in their name when their seat has passed to an account.
        is_seated = seat and message.person_id in (None, seat.person_id)
        named = seat if is_seated else message.person
        name = named.name if named else _("a player who left")
        if seat and message.person_id is None:  # The seat may have changed hands since.
            name = seat.name_on(message.at)
        is_notice = message.kind != Message.Kind.PLAYER
        lines.append(
            Line(
                id=message.pk,
                is_hidden=message.is_hidden,
                number=message.number,
                at=message.at,
                kind=message.kind,
                author_id=message.person_id,
                seat=seat.number if seat else None,
                token=seat.token if seat else "",
                color=seat.color if seat else "",
                is_cpu=bool(seat and seat.is_cpu),
                name=name,
                words=words_of(message, name),
                reaction=message.key if message.key in REACTIONS else "",
                reason=message.text if is_notice else "",
            )
        )
    return lines


def latest(access: TableAccess, person_id: int, before: int | None = None) -> Page:
    """The newest page, or the one before a number. `more` says that there are older ones."""
    messages = _visible(access.table.pk, person_id).select_related("person")
    if before is not None:
        messages = messages.filter(number__lt=before)
    found = list(messages.reverse()[: PAGE + 1])
    return Page(lines_of(reversed(found[:PAGE]), access.seats), len(found) > PAGE)


def after(access: TableAccess, person_id: int, number: int) -> Page:
    messages = _visible(access.table.pk, person_id).select_related("person")
    found = list(messages.filter(number__gt=number)[: PAGE + 1])
    return Page(lines_of(found[:PAGE], access.seats), len(found) > PAGE)


def unread(access: TableAccess, person_id: int) -> list[Line]:
    """Newest first, and no more than a badge can count."""
    marks = Bookmark.objects.filter(table=access.table, person=person_id)
    read_until = max(marks.values_list("number", flat=True), default=0)
    if not Message.objects.filter(table=access.table, number__gt=read_until).exists():
        return []  # This is the usual case, and the query below is slow to build.
    fresh = _visible(access.table.pk, person_id).filter(number__gt=read_until)
    others = fresh.exclude(person=person_id).select_related("person")
    return lines_of(others.reverse()[:MOST_UNREAD], access.seats)


def is_shown_to(message: Message, person_id: int) -> bool:
    return _visible(message.table_id, person_id).filter(pk=message.pk).exists()


def mark_read(table_id: UUID, person_id: int, number: int) -> None:
    mark, _is_new = Bookmark.objects.get_or_create(
        table_id=table_id, person_id=person_id, defaults={"number": number}
    )
    if mark.number < number:
        Bookmark.objects.filter(pk=mark.pk, number__lt=number).update(number=number)


def _visible(table_id: UUID, person_id: int) -> QuerySet[Message]:
    author = OuterRef("person")
    return Message.objects.filter(
        ~Exists(Mute.objects.filter(muter=person_id, muted=author)),
        ~Exists(Block.objects.filter(blocker=person_id, blocked=author)),
        table=table_id,
        is_hidden=False,
    )
