"""Plays a form of the table's page, whether it came as a plain post or over the socket.

A button carries ready-made moves as JSON in `play`. A form that is typed into names its reader
in `read`.
"""

from collections.abc import Callable
from datetime import datetime, time

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.names import clean_text
from games.actions import play
from games.actions.access import TableAccess
from games.errors import Invalid, Repeated, as_user_error
from games.models import Table
from games.pages import local
from games.pages.registry import GAME_PAGES
from games.rulesets.base import Move, RuleViolation
from games.table import codec
from games.table.moves import AskPause

LONGEST_PLAN = 150
RETURN_TIME = time(9)


def post(table: Table, person: Person, form: QueryDict) -> TableAccess | None:
    """The place after the move, or None if it had been made already. Raises Refused."""
    try:
        return HANDLERS.get(form.get("read", ""), _play)(table, person, form)
    except Repeated:
        return None


def _play(table: Table, person: Person, form: QueryDict) -> TableAccess:
    return play_moves(table, person, read_moves(table, form), form)


def play_moves(table: Table, person: Person, moves: list[Move], form: QueryDict) -> TableAccess:
    key, decision = form.get("key", ""), form.get("decision")
    first, *rest = moves
    if rest:
        return play.make_moves(table.pk, person, [first, *rest], decision=decision, key=key)
    return play.make_move(table.pk, person, first, decision=decision, key=key, note=_note(form))


def _note(form: QueryDict) -> str:
    try:
        return clean_text(note, play.NOTE_LIMIT) if (note := form.get("note")) else ""
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from error


def read_moves(table: Table, form: QueryDict) -> list[Move]:
    if reader := GAME_PAGES[table.game].readers.get(form.get("read", "")):
        return [reader(form)]
    try:
        plan = msgspec.json.decode(form.get("play", ""), type=list[msgspec.Raw])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        plan = []
    if not 0 < len(plan) <= LONGEST_PLAN:
        raise Invalid(_("That form holds no move. Reload the page and try again."))
    try:
        return [codec.decode_move(table.ruleset, bytes(move)) for move in plan]
    except RuleViolation as reason:
        raise as_user_error(reason) from reason


def _ask_for_pause(table: Table, person: Person, form: QueryDict) -> TableAccess:
    try:
        day = forms.DateField(required=False).clean(form.get("return_on", "").strip())
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from error
    pause = AskPause(datetime.combine(day, RETURN_TIME, person.zone) if day else None)
    return play.make_move(table.pk, person, pause, key=form.get("key", ""), note=_note(form))


HANDLERS: dict[str, Callable[[Table, Person, QueryDict], TableAccess | None]] = {
    "pause": _ask_for_pause,
    **local.HANDLERS,
}
"""The table's own typed forms. A game's are its `readers`."""
