"""Works out the frame that brings each open page's chat up to date."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from uuid import UUID

from django.utils import translation

from games.actions.chat.audience import Audience, Viewpoint
from games.actions.chat.reading import PAGE, Line, Page, lines_of
from games.pages import chat
from games.sockets.frames import frame


@dataclass(frozen=True, eq=False)
class Shown:
    """The HTML that a page holds. Pages that were sent the same share one of these."""

    notices: Mapping[str, str] = field(default_factory=dict)
    items: Mapping[str, str] = field(default_factory=dict)


NOTHING = Shown()


@dataclass(frozen=True)
class Reader:
    """A page that follows the chat."""

    person_id: int
    language: str
    is_open: bool


class ChatFrames:
    """The frames for one reading of a chat. Each is built once, for all who get it."""

    def __init__(self, table_id: UUID, audience: Audience) -> None:
        self._table_id, self._audience = table_id, audience
        self._lines = cache(self._put_into_words)
        self._view = cache(self._draw)
        self._step = cache(_step)

    def update(self, reader: Reader, before: Shown) -> tuple[Shown, str | None]:
        """What the page will hold, and the frame that takes it there, if it needs one."""
        viewpoint = self._audience.viewpoints[reader.person_id]
        return self._step(before, self._view(viewpoint, reader.language, reader.is_open))

    def _put_into_words(self, language: str) -> dict[int, Line]:
        lines = lines_of(self._audience.messages, self._audience.seats)
        return {line.number: line for line in lines}

    def _draw(self, viewpoint: Viewpoint, language: str, is_open: bool) -> Shown:
        with translation.override(language):
            lines = self._lines(language)
            unread = [lines[one.number] for one in self._audience.unread(viewpoint)]
            notices = chat.notices(self._table_id, unread)
            if not is_open:
                return Shown(notices)
            visible = self._audience.visible(viewpoint)
            latest = [lines[one.number] for one in reversed(visible[:PAGE])]
            page = Page(latest, more=len(visible) > PAGE)
            return Shown(notices, chat.items(self._table_id, page, viewpoint.author_id))


def _step(before: Shown, after: Shown) -> tuple[Shown, str | None]:
    """A shut chat is sent no messages, and gets them all again when it is opened."""
    changes: dict[str, object] = {
        name: html for name, html in after.notices.items() if html != before.notices.get(name)
    }
    if after.items and after.items != before.items:
        fresh = (html for name, html in after.items.items() if html != before.items.get(name))
        changes |= {"lines": "".join(fresh), "order": list(after.items)}
    return after, frame(chat=changes) if changes else None
