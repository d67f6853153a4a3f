"""A player's moves and visits."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions import offer_notes, timings, uptime
from games.actions.access import TableAccess
from games.actions.locking import LockedTable, lock_table
from games.errors import Invalid, Repeated, Stale
from games.models import Event, Seat, Table
from games.rulesets.base import Move, Proposal, RuleViolation
from games.table import codec, hand_off, play
from games.table.moves import AskPause
from games.table.terms import timetable
from notifications import outbox

NOTE_LIMIT = 200


@timings.MOVE.time()
def make_move(
    table_id: UUID,
    person: Person,
    move: Move,
    *,
    decision: str | None = None,
    key: str = "",
    note: str = "",
) -> TableAccess:
    """Play a move. Sent again with the same `key`, it is refused as Repeated.

    `note` goes with an offer or with asking for a pause, and has been through `clean_text`.
    """
    with lock_table(table_id) as locked:
        offers = _offers(locked) if note else []
        seat = _play(locked, person, move, decision, key, note=note)
        vote = locked.engine.state.vote
        if isinstance(move, AskPause) and vote and vote.agreed == (seat.number,):
            locked.table.pause_note = note
        elif note:
            offer_notes.attach(seat, offers, locked.engine, note)
    if locked.table.is_shared:  # The move may have passed the device on.
        seat = locked.seat_of(person)
    return TableAccess(locked.table, locked.seats, seat, locked.engine)


@timings.MOVE.time()
def make_moves(
    table_id: UUID,
    person: Person,
    moves: Sequence[Move],
    *,
    decision: str | None = None,
    key: str = "",
) -> TableAccess:
    """Play a plan, such as for raising money, under one lock. If one step is refused, all are.

    It is done as soon as a step settles the `decision` that it was made for.
    """
    with lock_table(table_id) as locked:
        for step, move in enumerate(moves):
            seat = _play(locked, person, move, decision, key and f"{key}:{step}", planned=True)
            if decision != _decision_of(locked, seat):
                break
    return TableAccess(locked.table, locked.seats, locked.seat_of(person), locked.engine)


def visit(access: TableAccess) -> TableAccess:
    """Someone has opened the table, or come back to it. Gives it as it is afterwards."""
    table, seat = access.table, access.seat
    if seat and seat.person_id:
        outbox.note_looking(seat.person_id, str(table.pk))
        outbox.note_opened(seat.person_id, str(table.pk))
    if (
        seat
        and table.is_running
        and play.awaits_visit(table.load_engine(access.seats), seat.number)
    ):
        with lock_table(table.pk) as locked:
            play.visit(locked.engine, seat.number)
        access = TableAccess(locked.table, locked.seats, locked.seats[seat.number])
    else:
        access = caught_up(access)
    if seat:
        _move_bookmark(access.table, access.seats[seat.number])
    return access


def caught_up(access: TableAccess) -> TableAccess:
    return replace(access, table=all_caught_up([access.table])[0])


def all_caught_up(tables: list[Table]) -> list[Table]:
    """The tables with any downtime given back, so that the deadlines shown are true."""
    timed = [table for table in tables if table.wake_at and not table.failing_since]
    outages = uptime.outages_after(min(table.credited_until for table in timed)) if timed else []
    fresh = {}
    for table in timed:
        if outages and outages[-1].end > table.credited_until:
            with lock_table(table.pk) as locked:
                fresh[table.pk] = locked.table
    return [fresh.get(table.pk, table) for table in tables]


def _move_bookmark(table: Table, seat: Seat) -> None:
    """A reload is the same visit, so it keeps the place that "Since you left" starts from."""
    now = timezone.now()
    if seat.seen_at is None or now - seat.seen_at > timetable(table.terms).orders.visit:
        seat.left_version = seat.seen_version
    seat.seen_at, seat.seen_version = now, table.version
    seat.save(update_fields=["seen_at", "seen_version", "left_version"])


def _offers(locked: LockedTable) -> list[Proposal]:
    return locked.table.ruleset.proposals(locked.engine.game)


def _decision_of(locked: LockedTable, seat: Seat) -> str | None:
    ask = locked.engine.asks.get(seat.number)
    return play.decision_id(ask) if ask else None


def _play(
    locked: LockedTable,
    person: Person,
    move: Move,
    decision: str | None,
    key: str,
    *,
    planned: bool = False,
    note: str = "",
) -> Seat:
    seat, engine = locked.seat_of(person), locked.engine
    if move.needs_note() and not note:
        raise Invalid(_("Write down what is promised."))
    if key:
        whole = codec.encode([locked.table.pk, seat.number, ascii(key), ascii(decision), move])
        key = blake2b(whole.encode(), digest_size=16).hexdigest()
    locked.keys[len(engine.entries)] = key
    try:
        if (device := locked.table.device) and not hand_off.allows(engine, device, move):
            raise Stale(_("The device has been passed on. See who is next."))
        if planned and decision != _decision_of(locked, seat):
            raise Stale(_("That decision has passed. Here is the game as it stands."))
        play.move(engine, seat.number, move, decision)
    except (RuleViolation, Stale):
        # A repeat is usually refused by the rules. One that is not is caught when it is stored.
        if key and Event.objects.filter(key=key, key__gt="").exists():  # The index has no blanks.
            raise Repeated from None
        raise
    outbox.note_looking(person.pk, str(locked.table.pk))
    return seat
