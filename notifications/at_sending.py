"""What a nudge says that is not stored with it, but looked up as it is sent."""

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from notifications.models import Briefing, Kind, Notice

logger = logging.getLogger(__name__)


class TitleAndLine(NamedTuple):
    title: str
    line: str


Wording: TypeAlias = Callable[[Notice], TitleAndLine | None]
"""None when its reader has nothing of the kind left to read."""
Postscript: TypeAlias = Callable[[Notice], str]

BriefingLookup: TypeAlias = Callable[[Notice], Briefing | None]
"""None for a notice that needs none."""

_wordings: dict[str, Wording] = {}
_postscripts: dict[str, Postscript] = {}
_briefings: dict[str, BriefingLookup] = {}


def register_wording(kind: Kind, wording: Wording) -> None:
    _wordings[kind] = wording


def register_postscript(kind: Kind, postscript: Postscript) -> None:
    _postscripts[kind] = postscript


def register_briefing(kind: Kind, look_up: BriefingLookup) -> None:
    _briefings[kind] = look_up


def fill_in(notice: Notice) -> bool:
    """Looks up a notice's words and briefing, and saves neither. Says whether it has any words."""
    notice.translate()
    notice.briefing = _briefing(notice) or Briefing()
    if notice.kind not in _wordings:
        return True
    if words := _wordings[notice.kind](notice):
        notice.title, notice.line = words
    return words is not None


def postscript(notice: Notice) -> str:
    """A last sentence, for which only an email has room."""
    return _postscripts[notice.kind](notice) if notice.kind in _postscripts else ""


def _briefing(notice: Notice) -> Briefing | None:
    try:
        return _briefings[notice.kind](notice) if notice.kind in _briefings else None
    except Exception:  # A nudge without its news is better than no nudge.
        logger.exception("Notice %s goes without its news", notice.pk)
        return None
