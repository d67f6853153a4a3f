"""A player's moves."""

import time
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.errors import UserError
from accounts.models import Person
from games.actions import away, offer_notes, orders, timings
from games.actions.access import TableAccess
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table, lock_tables
from games.actions.nudges import repeating
from games.errors import Invalid, Repeated, Stale
from games.models import Event, Seat
from games.rulesets.base import Move, RuleViolation, Timing
from games.table import codec, hand_off, play, reminders
from games.table.moves import AskPause, ComeBack, Remind
from notifications import outbox

NOTE_LIMIT = 200


class MoveRequest(Struct, frozen=True):
    table_id: UUID
    person: Person
    moves: Sequence[Move]
    """Several are a plan, such as for raising money. If one step is refused, all are."""
    decision: str | None = None
    """What the move answers. A plan is done as soon as a step settles it."""
    key: str = ""
    """Sent again with the same key, a request is refused as Repeated."""
    note: str = ""
    """It goes with an offer or with asking for a pause, and has been through `clean_text`."""
    find_doubt: Callable[[Any, int, Move], UserError | None] | None = None
    """From the seat's view of the game, what to ask the player before a legal move counts."""
    order_changes: Mapping[str, object] = {}
    """They go with an answer to a market, since the last answer sets the orders playing."""


@timings.MOVE.time()
def submit(request: MoveRequest) -> TableAccess:
    """Waits for the table, and gives it as the request has left it. Raises UserError."""
    with lock_table(request.table_id) as locked:
        _play_request(locked, request)
    return _access_afterwards(locked, request)


def submit_batch(requests: Sequence[MoveRequest]) -> dict[UUID, TableAccess]:
    """One request for each of several tables. Those at a table that is locked are left out."""
    start, by_table = time.perf_counter(), {request.table_id: request for request in requests}
    with lock_tables(by_table, skip_locked=True) as batch:
        for locked in batch:
            _play_request(locked, by_table[locked.table.pk])
    for _locked in batch:
        timings.MOVE.observe(time.perf_counter() - start)
    return {one.table.pk: _access_afterwards(one, by_table[one.table.pk]) for one in batch}


def _access_afterwards(locked: LockedTable, request: MoveRequest) -> TableAccess:
    # The seat is looked up again, since the move may have passed a shared device on.
    return TableAccess(locked.table, locked.seats, locked.seat_of(request.person), locked.engine)


def _play_request(locked: LockedTable, request: MoveRequest) -> None:
    for step, move in enumerate(request.moves):
        seat = locked.seat_of(request.person)
        key = _event_key(request, seat, step)
        locked.event_keys[len(locked.engine.entries)] = key
        try:
            _play_move(locked, seat, move, request)
        except (RuleViolation, Stale):
            # The rules refuse most repeats, and storing the key catches the rest.
            # The index leaves out empty keys, so the query has to say that it does too.
            if key and Event.objects.filter(key=key, key__gt="").exists():
                raise Repeated from None
            raise
        if request.decision != _decision_of(locked, seat):
            break
    outbox.note_looking(request.person.pk, str(request.table_id))


def _play_move(locked: LockedTable, seat: Seat, move: Move, request: MoveRequest) -> None:
    table, engine, note = locked.table, locked.engine, request.note
    if move.needs_note() and not note:
        raise Invalid(_("Write down what is promised."), "note")
    if (device := table.device) and not hand_off.allows(engine, device, move):
        raise Stale(_("The device has been passed on. See who is next."))
    if len(request.moves) > 1 and request.decision != _decision_of(locked, seat):
        raise Stale(_("That decision has passed. Here is the game as it stands."))
    ask = engine.asks.get(seat.number) if request.order_changes else None
    if ask and ask.timing is Timing.MARKET:
        orders.amend_at(table, seat, request.order_changes)
    offers_before = table.ruleset.proposals(engine.game) if note else []
    unconfirmed = request.find_doubt and request.find_doubt(
        table.ruleset.view(engine.game, seat.number), seat.number, move
    )
    earlier = engine.state.reminders.get(move.to) if isinstance(move, Remind) else None
    play.move(engine, seat.number, move, request.decision)
    if unconfirmed:  # Only now, so that nobody confirms a move that the rules then refuse.
        raise unconfirmed
    if isinstance(move, ComeBack):
        away.end_at(locked, request.person)
    if isinstance(move, Remind) and repeating.reaches_nobody(table, locked.seats, engine, move.to):
        reminders.note_lost(engine, move.to, earlier)
    vote = engine.state.vote
    if isinstance(move, AskPause) and vote and vote.agreed == (seat.number,):
        table.pause_note, table.pause_note_by = note, seat.number
    elif note:
        offer_notes.attach(seat, offers_before, engine, note)


def _event_key(request: MoveRequest, seat: Seat, step: int) -> str:
    """The same key counts once only for the same seat, decision and move."""
    if not request.key:
        return ""
    key = f"{request.key}:{step}" if len(request.moves) > 1 else request.key
    decision, move = request.decision, request.moves[step]
    whole = codec.encode([request.table_id, seat.number, ascii(key), ascii(decision), move])
    return blake2b(whole.encode(), digest_size=16).hexdigest()


def _decision_of(locked: LockedTable, seat: Seat) -> str | None:
    ask = locked.engine.asks.get(seat.number)
    return play.decision_id(ask) if ask else None
