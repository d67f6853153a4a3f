"""Asking people to a lobby. `lobby` takes their answers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import download
from accounts.models import Person
from accounts.throttle import Limit, Throttled
from games.actions import acquaintances, broadcast, invitations, lobby, nudges
from games.actions.invitation_blocks import hide_blocked
from games.actions.locking import lock_table
from games.errors import Illegal, Invalid
from games.models import Invitation, Seat, Table
from games.models.seat import seat_of

BY_ONE_PERSON = Limit("100/hour", "invitations")
TO_ONE_PERSON = Limit("10/day", "invitations-to")
"""From the same sender."""


def invite(table_id: UUID, sender: Person, person_id: int) -> Table:
    """Hold a seat for someone whom the sender has played with, and nudge them once."""
    with lock_table(table_id) as locked:
        table, seats = locked.table, locked.seats
        locked.seat_of(sender)
        lobby.require_lobby(table)
        person = _acquaintance(sender, person_id)
        if seat_of(table, seats, person.pk):
            return table
        if table.exclusions.filter(person=person).exists():
            raise Illegal(_("The host removed %(name)s from this room.") % {"name": person.name})
        earlier = table.invitations.filter(person=person).first()
        if earlier and earlier.status == Invitation.Status.DECLINED:
            raise Illegal(_("%(name)s is not playing this time.") % {"name": person.name})
        if not invitations.has_room(table, seats, person.pk):
            raise Illegal(_("Every seat at this table is taken or held."))
        table.changed_at = locked.now
        if earlier:
            earlier.status = Invitation.Status.HELD
            earlier.save(update_fields=["status"])
            return table
        TO_ONE_PERSON.check((sender.pk, person.pk))
        BY_ONE_PERSON.hit(sender.pk)
        others = [one.seat for one in invitations.absent(table, seats)]
        token = next(iter(lobby.free_tokens([*seats, *others], person)), person.token)
        send(table, seats, [Invitation(table=table, person=person, sender=sender, token=token)])
    return table


def send(table: Table, seats: Sequence[Seat], new: Sequence[Invitation]) -> None:
    """Past the limit for one person, their seat is held without a nudge."""
    Invitation.objects.bulk_create(new)
    hidden = hide_blocked(table.invitations.all())
    for invitation in new:
        with suppress(Throttled):
            # A hidden one counts too, or the limit would tell them apart.
            TO_ONE_PERSON.hit((invitation.sender_id, invitation.person_id))
            if invitation.pk not in hidden:
                nudges.someone_is_invited(table, seats, invitation)


def _acquaintance(sender: Person, person_id: int) -> Person:
    """Their row is locked, so that they are not erased or merged meanwhile."""
    known = acquaintances.seats_beside(sender).filter(person=person_id).values("person")
    for person in Person.objects.select_for_update(no_key=True).filter(pk__in=known):
        return person
    raise Invalid(_("You can invite only people you have played with. Send others the link."))


def merge(guest: Person, person: Person) -> None:
    """Runs once the guest's seats have moved, as invitations follow them."""
    _refresh_lobbies(guest)
    seated = person.seats.values("table")
    for needless in (
        guest.invitations.filter(table__in=person.invitations.values("table")),
        Invitation.objects.filter(person__in=[guest, person], table__in=seated),
    ):
        nudges.withdraw_invitations(needless)
        needless.delete()
    guest.invitations.update(person=person)
    guest.invitations_sent.update(sender=person)
    hide_blocked(person.invitations.all())


def erase(person: Person) -> set[UUID]:
    """Gives the tables whose nudges may name them. Their invitations go with their row."""
    _refresh_lobbies(person)
    sent = person.invitations_sent.values_list("table", flat=True)
    return {*sent, *person.invitations.values_list("table", flat=True)}


def export(person: Person) -> dict[str, Any]:
    received = invitations.to(person).values_list("table__title", "sender__name", "status")
    sent = person.invitations_sent.values_list("table__title", "person__name", "status")
    return {
        "invitations_received": (
            {"table": title, "from": name, "status": status}
            for title, name, status in download.each(received)
        ),
        "invitations_sent": (
            {"table": title, "to": name, "status": status}
            for title, name, status in download.each(sent)
        ),
    }


def _refresh_lobbies(person: Person) -> None:
    for table_id in person.invitations.values_list("table", flat=True):
        broadcast.table_changed(table_id)
