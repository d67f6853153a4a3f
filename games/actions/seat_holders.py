"""Moves a seat of a running game from one person to another, and keeps who played when."""

from collections.abc import Sequence

from accounts.models import Person
from games.actions import broadcast, nudges
from games.actions.locked_table import LockedTable
from games.models import FormerHolder, Seat
from games.models.seat import tell_apart
from games.table import hand_overs, play
from games.table.facts import Parting
from notifications import outbox


def hand_over(locked: LockedTable, seat: Seat, newcomer: Person, why: Parting) -> None:
    table, engine = locked.table, locked.engine
    old_name, old_person = seat.name, seat.person
    _part(locked, seat, newcomer)
    hand_overs.hand_over(engine, seat.number, why, seat.quiet_hours)
    if (plan := table.starting_plan) and not engine.over:
        seat.orders_state = play.give_orders(engine, seat.number, plan.orders, visiting=True)
    table.watchers.filter(person=newcomer).delete()
    outbox.note_looking(newcomer.pk, str(table.pk))
    nudges.seat_was_taken(table, locked.seats, engine, seat, old_name, old_person)
    nudges.reword(table, locked.seats, engine)


def take_second_seats(locked: LockedTable, person: Person) -> None:
    """A guest has turned out to be this person, who keeps no seat that they took after another."""
    theirs = [seat for seat in locked.seats if seat.person_id == person.pk]
    if not any(seat.held_since for seat in theirs):
        return
    sat_since = [(seat.held_since, seat.pk) for seat in theirs]
    sat_since += person.former_seats.filter(table=locked.table).values_list("first_move", "seat")
    for seat in theirs:
        if any(since < seat.held_since and other != seat.pk for since, other in sat_since):
            if locked.engine.over:
                return
            _part(locked, seat, None)
            hand_overs.take_away(locked.engine, seat.number)


def _part(locked: LockedTable, seat: Seat, newcomer: Person | None) -> None:
    """The next move that is logged is the old player's last."""
    table, old = locked.table, seat.person_id
    last_move = table.version + len(locked.engine.entries) + 1
    earlier = seat.former_holders
    former = FormerHolder.objects.create(
        table=table,
        seat=seat,
        person_id=old,
        first_move=seat.held_since,
        last_move=last_move,
        left_at=locked.now,
        notes=[offer for offer in seat.offer_notes if seat.author_of(offer) == old],
    )
    seat.former_holders = [*earlier, former]
    seat.person, seat.held_since = newcomer, last_move + 1
    seat.orders, seat.orders_state, seat.memory = "", None, {}
    seat.link_key, seat.link_until, seat.seen_at = "", None, None
    seat.seen_version = seat.left_version = seat.link_version = last_move
    seat.save()
    _tell_apart_again(locked.seats)
    if table.pause_note_by == seat.number:
        table.pause_note = ""
    if table.host_id == old and newcomer:
        table.host = newcomer
    locked.nudge_afresh(seat.number)
    if old:
        broadcast.person_cut_off(old)
    broadcast.chat_changed(table.pk)


def erase_notes(person: Person) -> None:
    for former in person.former_seats.select_related("seat"):
        notes = former.seat.offer_notes
        former.seat.offer_notes = {one: notes[one] for one in notes if one not in former.notes}
        former.seat.save(update_fields=["offer_notes"])


def _tell_apart_again(seats: Sequence[Seat]) -> None:
    for seat in seats:
        seat.has_namesake = False
    tell_apart(seats)
