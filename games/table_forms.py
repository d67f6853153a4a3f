"""Carries out a form of the table's page, whether it came as a plain post or over the socket.

A button carries ready-made moves as JSON in `play`. A form that is typed into names its reader
in `read`.
"""

from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts import formats
from accounts.models import Person
from games.actions import local, orders, play
from games.actions.access import TableAccess
from games.actions.chat.writing import typed
from games.actions.cpus import seating
from games.amounts import read_amount
from games.errors import Invalid, Repeated, Unconfirmed, as_user_error
from games.models import Table
from games.pages.registry import GAME_PAGES
from games.rulesets.base import Move, RuleViolation
from games.table import codec, hand_off
from games.table.moves import AskPause
from games.table.terms import RETURN_TIME
from games.translating import spoken

LONGEST_PLAN = 150
_CARRIED_OVER = ("csrfmiddlewaretoken", "key", "decision", "order-")
_DEVICE_STEPS = {"take": hand_off.take, "ask": hand_off.ask_for, "bid": hand_off.let_bid}


def submit(table: Table, person: Person, form: QueryDict) -> TableAccess | None:
    """The table as a move left it, or None if the form made no new move. Raises UserError."""
    if not is_a_move(form):
        _OTHER_ACTIONS[form.get("read", "")](table, person, form)
        return None
    try:
        return play.submit(read_request(table, person, form))
    except Repeated:
        return None


def is_a_move(form: QueryDict) -> bool:
    return form.get("read") not in _OTHER_ACTIONS


def read_request(table: Table, person: Person, form: QueryDict) -> play.MoveRequest:
    moves = [_read_pause(person, form)] if form.get("read") == "pause" else read_moves(table, form)
    return request_for(moves, table, person, form)


def request_for(
    moves: list[Move], table: Table, person: Person, form: QueryDict
) -> play.MoveRequest:
    note = typed(form.get("note", ""), play.NOTE_LIMIT, "note") if len(moves) == 1 else ""
    # A button's move was read before it was pressed. Only a typed one can hold a slip.
    find_doubt = partial(_find_doubt, table, form) if form.get("read") else None
    changes = GAME_PAGES[table.game].read_order_changes(form)
    return play.MoveRequest(
        table.pk,
        person,
        moves,
        form.get("decision"),
        form.get("key", ""),
        note,
        find_doubt,
        changes,
    )


def _find_doubt(
    table: Table, form: QueryDict, game: Any, me: int, move: Move
) -> Unconfirmed | None:
    if (doubt := GAME_PAGES[table.game].doubt(game, me, move)) is None:
        return None
    values = {
        "fields": {name: form[name] for name in form if name.startswith(_CARRIED_OVER)},
        "plan": codec.encode([move]),
        "amount": formats.number(doubt.amount),
    }
    advice = _("A sealed answer is final. Change it, or go ahead.")
    go_ahead = Markup(render_to_string("table/go_ahead.html", values))
    return Unconfirmed(f"{spoken(doubt.reason)} {advice}", go_ahead)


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


def _read_pause(person: Person, form: QueryDict) -> Move:
    try:
        day = forms.DateField(required=False).clean(form.get("return_on", "").strip())
    except ValidationError as error:
        raise Invalid(_("Pick a day, or type one as year-month-day."), "return_on") from error
    return AskPause(datetime.combine(day, RETURN_TIME, person.zone) if day else None)


def _set_pace(table: Table, person: Person, form: QueryDict) -> None:
    seating.set_pace(table.pk, person, fast=form.get("pace") == "fast")


def _move_device(table: Table, person: Person, form: QueryDict) -> None:
    name, _colon, seat = form.get("step", "").partition(":")
    if name == "down":
        local.move_device(table.pk, person, hand_off.put_down)
    elif name in _DEVICE_STEPS:
        local.move_device(table.pk, person, partial(_DEVICE_STEPS[name], seat=read_amount(seat)))
    else:
        raise Invalid(_("That form holds no move. Reload the page and try again."))


def _abandon(table: Table, person: Person, form: QueryDict) -> None:
    local.abandon(table.pk, person)


def _amend_orders(table: Table, person: Person, form: QueryDict) -> None:
    orders.amend(table.pk, person, GAME_PAGES[table.game].read_order_changes(form))


_OTHER_ACTIONS = {
    "pace": _set_pace,
    "device": _move_device,
    "abandon": _abandon,
    "orders": _amend_orders,
}
"""By the form's `read` field."""
