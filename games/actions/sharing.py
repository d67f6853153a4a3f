"""A link to a finished game, which works only while every player agrees to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions.access import TableAccess
from games.actions.locking import lock_table
from games.errors import Illegal, NotFound
from games.models import Share
from games.models.share import new_share_key
from games.models.sql import seats_at
from games.table.state import Status


@dataclass(frozen=True)
class Consent:
    """Only seats with a person behind them have a say."""

    agreed: list[int]
    awaited: list[int]
    url: str | None


def consent(table_id: UUID, holders: Sequence[int | None]) -> Consent:
    """`holders` has the id of each seat's person."""
    return _consent(Share.objects.filter(table=table_id).first(), holders)


def agree(table_id: UUID, person: Person) -> None:
    with lock_table(table_id) as locked:
        seat = locked.seat_of(person)
        if locked.table.status != Status.FINISHED:
            raise Illegal(_("A game can be shared once it is over."))
        share, _created = Share.objects.get_or_create(table=locked.table)
        share.agreed = sorted({*share.agreed, seat.number})
        share.save()
        locked.table.changed_at = locked.now


def withdraw(table_id: UUID, person: Person) -> None:
    """The link is dead for good. If all agree again, they get a new one."""
    with lock_table(table_id) as locked:
        locked.seat_of(person)
        share = Share.objects.filter(table=locked.table).first()
        own = {seat.number for seat in locked.seats if seat.person_id == person.pk}
        if share and own.intersection(share.agreed):
            share.agreed = sorted(set(share.agreed) - own)
            share.key = new_share_key()
            share.save()
            locked.table.changed_at = locked.now


def start_over(table_ids: Sequence[UUID]) -> None:
    """When a game is reopened, or an account goes and so could never take the link back."""
    Share.objects.filter(table__in=table_ids).delete()


def shared_access(key: str) -> TableAccess:
    """A spectator's access, for whoever has the link."""
    if share := Share.objects.select_related("table").filter(key=key).first():
        seats = seats_at(share.table)
        if _consent(share, [seat.person_id for seat in seats]).url:
            for former in (former for seat in seats for former in seat.former_holders):
                former.person = None  # They had no say in sharing it.
            return TableAccess(share.table, seats, None)
    raise NotFound(_("This game is not shared, or is no longer."))


def _consent(share: Share | None, holders: Sequence[int | None]) -> Consent:
    willing = {holders[seat] for seat in share.agreed} if share else set()
    first_seats = [holders.index(person) for person in dict.fromkeys(holders) if person]
    agreed = [seat for seat in first_seats if holders[seat] in willing]
    awaited = [seat for seat in first_seats if seat not in agreed]
    return Consent(agreed, awaited, share.url if share and agreed and not awaited else None)
