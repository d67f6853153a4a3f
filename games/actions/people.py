"""What becomes of someone's seats when they sign in, are cut off or delete their account."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.lifecycle import PersonHooks
from accounts.models import Person
from games.actions import (
    away,
    broadcast,
    erased_names,
    exports,
    inviting,
    lobby,
    nudges,
    seat_holders,
    seat_links,
    sharing,
)
from games.actions.chat import people as chat
from games.actions.locked_table import LockedTable
from games.actions.locking import change_each, lock_table
from games.models import Exclusion, FormerHolder, Seat, Table, Watcher
from games.models.table import RUNNING
from games.table import play
from games.table.state import Status
from games.translating import stored
from notifications import outbox
from notifications.sentences import Words, keyed


def merge(guest: Person, person: Person) -> None:
    def follow(locked: LockedTable) -> None:
        table = locked.table
        seated_twice = any(seat.person_id == person.pk for seat in locked.seats)
        for seat in [seat for seat in locked.seats if seat.person_id == guest.pk]:
            if seated_twice and not table.started_at:
                lobby.vacate(locked, seat)
            else:
                seat.person = person
                seat.save(update_fields=["person"])
        table.changed_at = locked.now
        if table.is_running:
            seat_holders.take_second_seats(locked, person)
            _renew_tickets(person, locked)

    finished, others = _lock_tables_of(guest)
    Table.objects.filter(pk__in=[*finished, *others], host=guest).update(host=person)
    guest.seats.filter(table__started_at__isnull=False).update(person=person)
    guest.former_seats.update(person=person)
    change_each(others, follow)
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
    change_each(_running(person), partial(_renew_tickets, person))


def _renew_tickets(person: Person, locked: LockedTable) -> None:
    theirs = [seat for seat in locked.seats if seat.person_id == person.pk]
    nudges.renew_tickets(locked.table, theirs, locked.engine)


def reword_nudges(person: Person) -> None:
    for table_id in _running(person):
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

    def leave(locked: LockedTable) -> None:
        table = locked.table
        for seat in [seat for seat in locked.seats if seat.person == person]:
            held[table.pk].append(Seat(number=seat.number))
            if table.started_at:  # Its lobby's time ran out just now.
                seat.person = None
            else:
                lobby.vacate(locked, seat)
        table.changed_at, numbers = locked.now, [seat.number for seat in held[table.pk]]
        # A note from before authors were recorded may be theirs.
        if table.pause_note_by in (None, *numbers):
            table.pause_note = ""
        if table.is_running:
            play.close_seats(locked.engine, numbers)

    change_each(others, leave)
    names: dict[str, Words] = dict.fromkeys(
        map(str, inviting.erase(person)), keyed("Former player")
    )
    names |= {str(table): stored(Seat(number=number).anonymous) for table, number in former.items()}
    names |= {str(table): stored(seats[0].anonymous) for table, seats in held.items() if seats}
    outbox.rename(person.name, names)
    chat.erase(person)


def _tables_of(*people: Person) -> QuerySet[Table]:
    now = Seat.objects.filter(person__in=people).order_by().values_list("table", flat=True)
    once = FormerHolder.objects.filter(person__in=people).order_by().values_list("table", flat=True)
    # Always in one order, so that two people's transactions cannot deadlock.
    return Table.objects.filter(pk__in=now.union(once)).order_by("pk")


def _running(person: Person) -> list[UUID]:
    return list(_tables_of(person).filter(status__in=RUNNING).values_list("pk", flat=True))


def _lock_tables_of(person: Person) -> tuple[list[UUID], list[UUID]]:
    """The finished ones, which have nothing to play and can all change at once, and the rest."""
    statuses = dict(_tables_of(person).select_for_update(no_key=True).values_list("pk", "status"))
    finished = [pk for pk, status in statuses.items() if status == Status.FINISHED]
    broadcast.tables_changed(dict.fromkeys(finished))
    return finished, [pk for pk, status in statuses.items() if status != Status.FINISHED]


PERSON_HOOKS = PersonHooks(
    lock=lock,
    merge=merge,
    merge_record=merge_record,
    erase=erase,
    export=exports.export,
    revoke_access=revoke_links,
    # The caller may hold another table's lock until it commits.
    renamed=lambda person: transaction.on_commit(lambda: reword_nudges(person), robust=True),
    close_sockets=lambda person: broadcast.person_cut_off(person.pk),
)
