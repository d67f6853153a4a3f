"""What a nudge says that is not stored with it, but looked up as it is sent."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from notifications.models import Kind, Notice


class Words(NamedTuple):
    title: str
    line: str


Wording: TypeAlias = Callable[[Notice], Words | None]
"""None when its reader has nothing of the kind left to read."""
Postscript: TypeAlias = Callable[[Notice], str]

_wordings: dict[str, Wording] = {}
_postscripts: dict[str, Postscript] = {}


def register_wording(kind: Kind, wording: Wording) -> None:
    _wordings[kind] = wording


def register_postscript(kind: Kind, postscript: Postscript) -> None:
    _postscripts[kind] = postscript


def fill_in(notice: Notice) -> bool:
    """Gives the notice its words, without saving them. Says whether it still has any."""
    notice.translate()
    if notice.kind not in _wordings:
        return True
    if words := _wordings[notice.kind](notice):
        notice.title, notice.line = words
    return words is not None


def postscript(notice: Notice) -> str:
    """A last sentence, for which only an email has room."""
    return _postscripts[notice.kind](notice) if notice.kind in _postscripts else ""
