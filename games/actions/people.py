"""What becomes of someone's seats when they sign in, are cut off or delete their account."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.lifecycle import PersonHooks
from accounts.models import Person
from games.actions import (
    away,
    broadcast,
    erased_names,
    history,
    inviting,
    lobby,
    nudges,
    seat_holders,
    seat_links,
    sharing,
)
from games.actions.chat import people as chat
from games.actions.locking import lock_table
from games.models import Exclusion, FormerHolder, Result, Seat, Table, Watcher
from games.models.table import RUNNING
from games.table import play
from games.table.state import Status
from games.table.view import seen
from notifications import outbox


def merge(guest: Person, person: Person) -> None:
    finished, others = _lock_tables_of(guest)
    guest.seats.filter(table__in=finished).update(person=person)
    guest.former_seats.update(person=person)
    Table.objects.filter(pk__in=finished, host=guest).update(host=person)
    for table_id in others:
        with lock_table(table_id) as locked:
            table = locked.table
            seated_twice = any(seat.person == person for seat in locked.seats)
            if table.host_id == guest.pk:
                table.host = person
            for seat in [seat for seat in locked.seats if seat.person == guest]:
                if seated_twice and not table.started_at:
                    lobby.vacate(locked, seat)
                else:
                    seat.person = person
                    seat.save(update_fields=["person"])
            table.changed_at = locked.now
            if table.is_running:
                seat_holders.take_second_seats(locked, person)
                nudges.renew_tickets(table, locked.seats, locked.engine)
    for table_id in guest.watching.values_list("table", flat=True):
        Watcher.objects.get_or_create(table_id=table_id, person=person)
    guest.watching.all().delete()
    Watcher.objects.filter(person=person, table__seats__person=person).delete()
    Table.objects.filter(opened_by=guest).update(opened_by=person)
    inviting.merge(guest, person)
    chat.merge_bookmarks(guest, person)


def merge_record(guest: Person, person: Person) -> None:
    for table_id in Exclusion.objects.filter(person=guest).values_list("table", flat=True):
        Exclusion.objects.get_or_create(table_id=table_id, person=person)
    chat.merge(guest, person)
    if guest.is_away:
        away.make_due(person)


def lock(people: Sequence[Person]) -> None:
    list(_tables_of(*people).select_for_update(no_key=True).values_list("pk"))


def revoke_links(person: Person) -> None:
    seat_links.withdraw_all(person)
    for table_id in _tables_of(person).filter(status__in=RUNNING).values_list("pk", flat=True):
        with lock_table(table_id) as locked:
            nudges.renew_tickets(locked.table, locked.seats, locked.engine)


def reword_nudges(person: Person) -> None:
    for table_id in _tables_of(person).filter(status__in=RUNNING).values_list("pk", flat=True):
        with lock_table(table_id) as locked:
            nudges.reword(locked.table, locked.seats, locked.engine)


def erase(person: Person) -> None:
    """Their seats stay, nameless, so that the others' games can still be read."""
    finished, others = _lock_tables_of(person)
    erased_names.erase(person)
    seats = person.seats.filter(table__started_at__isnull=False)
    held: dict[UUID, list[Seat]] = defaultdict(list)
    for table_id, number in seats.values_list("table", "number"):
        held[table_id].append(Seat(number=number))
    former = dict(person.former_seats.values_list("table", "seat__number"))
    seat_holders.erase_notes(person)
    seat_links.withdraw_all(person)
    seats.update(person=None, orders="", offer_notes={}, nickname="")
    Table.objects.filter(pk__in=finished).update(pause_note="")  # Nobody is shown these.
    sharing.start_over(finished)
    for table_id in others:
        with lock_table(table_id) as locked:
            table = locked.table
            for seat in [seat for seat in locked.seats if seat.person == person]:
                held[table_id].append(Seat(number=seat.number))
                if table.started_at:  # Its lobby's time ran out just now.
                    seat.person = None
                else:
                    lobby.vacate(locked, seat)
            table.changed_at, numbers = locked.now, [seat.number for seat in held[table_id]]
            # A note from before authors were recorded may be theirs.
            if table.pause_note_by in (None, *numbers):
                table.pause_note = ""
            if table.is_running:
                play.close_seats(locked.engine, numbers)
    names = dict.fromkeys(map(str, inviting.erase(person)), _("Former player"))
    names |= {str(table): Seat(number=number).name for table, number in former.items()}
    names |= {str(table): seats[0].name for table, seats in held.items() if seats}
    outbox.rename(person.name, names)
    chat.erase(person)


def export(person: Person) -> dict[str, Any]:
    games = []
    figures = Result.objects.filter(seat__person=person).values()
    results = {row.pop("seat_id"): row for row in map(dict, figures)}
    for seat in person.seats.select_related("table").order_by("table__created_at", "pk"):
        table = seat.table
        viewer = table.viewer_in(seat) if table.is_running else seat.number
        games.append(
            _exported(seat, person, viewer, seat.held_since, table.version)
            | {
                "name": seat.name,
                "outcome": seat.outcome,
                "result": results.get(seat.pk),
                "standing_orders": seat.orders_state
                and msgspec.to_builtins(seat.orders_state.orders),
            }
        )
    games += [
        _exported(former.seat, person, former.seat.number, former.first_move, former.last_move)
        | {"name": person.name, "outcome": "passed_on", "result": None, "standing_orders": None}
        for former in person.former_seats.select_related("seat__table").order_by("left_at")
    ]
    return {"games": games, **inviting.export(person), **chat.export(person)}


def _exported(
    seat: Seat, person: Person, viewer: int | None, first_move: int, last_move: int
) -> dict[str, Any]:
    """It stops at their last move, since later secrets of the seat are someone else's."""
    table = seat.table
    log = (seen(table.ruleset, entry, viewer) for _n, entry in history.entries(table, 0, last_move))
    notes = [text for offer, text in seat.offer_notes.items() if seat.author_of(offer) == person.pk]
    return {
        "title": table.title,
        "game": table.game,
        "status": Status(table.status),
        "created_at": table.created_at,
        "seat": seat.number,
        "token": seat.token,
        "color": seat.color,
        "first_move": first_move,
        "last_move": last_move,
        "offer_notes": [] if viewer is None else notes,
        "events": [
            {"at": move.at, "seat": move.seat, "facts": msgspec.to_builtins(move.facts)}
            for move in log
        ],
    }


def _tables_of(*people: Person) -> QuerySet[Table]:
    now = Seat.objects.filter(person__in=people).order_by().values_list("table", flat=True)
    once = FormerHolder.objects.filter(person__in=people).order_by().values_list("table", flat=True)
    # Always in one order, so that two people's transactions cannot deadlock.
    return Table.objects.filter(pk__in=now.union(once)).order_by("pk")


def _lock_tables_of(person: Person) -> tuple[list[UUID], list[UUID]]:
    """The finished ones, which have nothing to play and can all change at once, and the rest."""
    statuses = dict(_tables_of(person).select_for_update(no_key=True).values_list("pk", "status"))
    finished = [pk for pk, status in statuses.items() if status == Status.FINISHED]
    for table_id in finished:
        broadcast.table_changed(table_id)
    return finished, [pk for pk, status in statuses.items() if status != Status.FINISHED]


PERSON_HOOKS = PersonHooks(
    lock=lock,
    merge=merge,
    merge_record=merge_record,
    erase=erase,
    export=export,
    revoke_access=revoke_links,
    # The caller may hold another table's lock until it commits.
    renamed=lambda person: transaction.on_commit(lambda: reword_nudges(person), robust=True),
    close_sockets=lambda person: broadcast.person_cut_off(person.pk),
)
