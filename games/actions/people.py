"""What becomes of someone's seats when they sign in, are cut off or delete their account."""

from typing import Any

import msgspec

from accounts.lifecycle import Participant
from accounts.models import Person
from games.actions import broadcast, lobby, nudges, sharing
from games.actions.chat import people as chat
from games.actions.sitting import locked
from games.models import Exclusion, Table, Watcher
from games.models.table import RUNNING
from games.table import play
from games.table.state import Status
from games.table.view import seen


def merge(guest: Person, person: Person) -> None:
    for table_id in _tables_of(guest):
        with locked(table_id) as sitting:
            table = sitting.table
            seated_twice = any(seat.person == person for seat in sitting.seats)
            if table.host_id == guest.pk:
                table.host = person
            for seat in [seat for seat in sitting.seats if seat.person == guest]:
                if seated_twice and not table.started_at:
                    lobby.vacate(sitting, seat)
                else:
                    seat.person = person
                    seat.save(update_fields=["person"])
            table.changed_at = sitting.now
            if table.is_running:
                nudges.renew_tickets(table, sitting.seats, sitting.desk)
    for model in (Watcher, Exclusion):
        for table_id in model.objects.filter(person=guest).values_list("table", flat=True):
            model.objects.get_or_create(table_id=table_id, person=person)
    Watcher.objects.filter(person=person, table__seats__person=person).delete()
    chat.merge(guest, person)


def renew_tickets(person: Person) -> None:
    for table_id in _tables_of(person, status__in=RUNNING):
        with locked(table_id) as sitting:
            nudges.renew_tickets(sitting.table, sitting.seats, sitting.desk)


def erase(person: Person) -> None:
    """Their seats stay, nameless, so that the others' games can still be read."""
    for table_id in _tables_of(person):
        with locked(table_id) as sitting:
            table = sitting.table
            held = [seat for seat in sitting.seats if seat.person == person]
            for seat in held:
                if table.started_at:
                    seat.person, seat.orders, seat.mandate, seat.offer_notes = None, "", None, {}
                    seat.nickname = ""
                    seat.save(update_fields=["person", "orders", "offer_notes", "nickname"])
                else:
                    lobby.vacate(sitting, seat)
            table.pause_note = ""
            sharing.start_over(table)
            table.changed_at = sitting.now
            nudges.forget_name(table, person.name, held[0].name)
            if table.is_running:
                play.close_seats(sitting.desk, [seat.number for seat in held])
    chat.erase(person)


def export(person: Person) -> dict[str, Any]:
    games = []
    for seat in person.seats.select_related("table").order_by("table__created_at"):
        table = seat.table
        viewer = table.viewer_in(seat) if table.is_running else seat.number
        log = (
            seen(table.ruleset, event.entry(table.ruleset), viewer) for event in table.events.all()
        )
        games.append(
            {
                "title": table.title,
                "game": table.game,
                "status": Status(table.status),
                "created_at": table.created_at,
                "seat": seat.number,
                "token": seat.token,
                "name": seat.name,
                "outcome": seat.outcome,
                "standing_orders": seat.mandate and msgspec.to_builtins(seat.mandate.orders),
                "offer_notes": [] if viewer is None else list(seat.offer_notes.values()),
                "events": [
                    {"at": move.at, "seat": move.seat, "facts": msgspec.to_builtins(move.facts)}
                    for move in log
                ],
            }
        )
    return {"games": games, **chat.export(person)}


def _tables_of(person: Person, **which: Any) -> list[Any]:
    # Always in one order, so that two people's transactions cannot deadlock.
    tables = Table.objects.filter(seats__person=person, **which)
    return sorted(set(tables.values_list("pk", flat=True)))


PARTICIPANT = Participant(
    merge=merge,
    erase=erase,
    export=export,
    disown=renew_tickets,
    cut_off=lambda person: broadcast.person_cut_off(person.pk),
)
