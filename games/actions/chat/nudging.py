"""The chat in nudges: a mention of a player's @name, and what a turn's email says is unread.

The outbox stores no word of a message. They are read as the nudge is sent, so one that has since
been read, hidden, muted or deleted never goes out.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.urls import reverse

from accounts.throttle import Limit, Throttled
from games.actions.access import TableAccess, get_access
from games.actions.chat import reading
from games.actions.chat.addressing import named_in
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.errors import NotFound
from games.models import Message
from games.rulesets.phrase import Phrase, Typed, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.translating import spoken
from notifications import outbox
from notifications.at_sending import TitleAndLine
from notifications.models import Kind, Notice

PER_HOUR, PER_DAY = 4, 12
"""Nudges from one person's mentions of another, at all their tables together."""
RATES = (Limit(f"{PER_HOUR}/hour", "mentions-hour"), Limit(f"{PER_DAY}/day", "mentions-day"))
TIME_TO_READ = timedelta(seconds=5)
"""An open chat has marked a message as read by then."""


def tell_mentioned(access: TableAccess, message: Message) -> None:
    table, author = access.table, access.seat
    assert author is not None
    writer, nudges = NudgeWriter(table, access.seats), []
    for seat in named_in(message.text, access.seats):
        reader = seat.person_id
        if reader is None or reader == author.person_id or not reading.is_shown_to(message, reader):
            continue
        with suppress(Throttled):
            for rate in RATES:
                rate.hit((author.person_id, reader))
            nudges += writer.to(
                seat.number,
                "mention",
                Kind.MENTION,
                _title(Who(author.number)),
                _("Open the chat to read it."),
                # A seat's number can change in a lobby.
                key=notice_key(table, None, f"mention-{reader}"),
                not_before=message.at + TIME_TO_READ / table.clock_speed,
            )
    if nudges:
        outbox.post(replace(one, path=reverse("table_chat", args=[table.pk])) for one in nudges)


def mention_words(notice: Notice) -> TitleAndLine | None:
    """The latest unread message that names the reader."""
    if not (access := _access(notice)):
        return None
    for line in _unread(access, notice):
        if any(seat.person_id == notice.person_id for seat in named_in(line.words, access.seats)):
            return TitleAndLine(
                spoken(_title(Typed(line.name))), spoken(_("“{words}”", words=Typed(line.words)))
            )
    return None


def unread_postscript(notice: Notice) -> str:
    if not ((access := _access(notice)) and (lines := _unread(access, notice))):
        return ""
    names: list[Value] = list(dict.fromkeys(Typed(line.name) for line in reversed(lines)))
    if len(lines) == reading.MOST_UNREAD:
        return spoken(_("The chat has many unread messages, from {names}.", names=names))
    return spoken(
        ngettext(
            "The chat has {count} unread message, from {names}.",
            "The chat has {count} unread messages, from {names}.",
            len(lines),
            names=names,
        )
    )


def _title(author: Value) -> Phrase:
    return _("{name} mentioned you in the chat", name=author)


def _access(notice: Notice) -> TableAccess | None:
    # Not every topic is a table, and the reader may have left this one.
    with suppress(ValueError, NotFound):
        return get_access(UUID(notice.topic), notice.person_id)
    return None


def _unread(access: TableAccess, notice: Notice) -> list[reading.Line]:
    """What people wrote, newest first. A CPU's remark or the table's own is not worth a word."""
    return [line for line in reading.unread(access, notice.person_id or 0) if line.author_id]
