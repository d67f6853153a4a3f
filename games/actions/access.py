"""Who may find and see a table."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.throttle import Limit
from games.actions.player_states import no_place
from games.codes import ALPHABET, read_code
from games.errors import NotFound
from games.models import Seat, Table
from games.models.seat import former_names, seat_of
from games.models.sql import seats_at
from games.rulesets.phrase import Names
from games.table.engine import TableEngine
from games.table.state import Status

# At this pace, finding one of a thousand open lobbies takes a guesser about two years.
WRONG_CODES = (Limit("20/minute", "wrong-codes-minute"), Limit("250/day", "wrong-codes-day"))


@dataclass(frozen=True)
class TableAccess:
    """A table as one person may open it: from their seat, or with none, as a spectator."""

    table: Table
    seats: list[Seat]
    seat: Seat | None
    engine: TableEngine | None = None
    """After a move, the game as it left it, with what it added to the log."""

    @property
    def viewer(self) -> int | None:
        return self.table.viewer_in(self.seat)

    def name_of(self, seat: int) -> str:
        return self.seats[seat].name

    def names_at(self, move: int) -> Names:
        former = former_names(self.seats, move)
        return lambda seat: former.get(seat) or self.name_of(seat)


def get_access(table_id: UUID, person_id: int | None) -> TableAccess:
    """To anyone who neither sits nor watches there, a table does not exist."""
    for table in Table.objects.filter(pk=table_id):
        return access_for(table, person_id)
    raise NotFound


@lru_cache(maxsize=4096)
def game_at(table_id: UUID) -> str:
    """A table's game never changes. This does not check who is asking."""
    for game in Table.objects.filter(pk=table_id).values_list("game", flat=True):
        return game
    raise NotFound


def access_for(table: Table, person_id: int | None) -> TableAccess:
    seats = seats_at(table)
    seat = seat_of(table, seats, person_id)
    if seat is None and not (person_id and table.watchers.filter(person_id=person_id).exists()):
        raise no_place(table, seats, person_id)
    return TableAccess(table, seats, seat)


def table_by_code(typed: str, address: str) -> Table:
    """Look a code up for the caller at a network address, who gets only so many wrong."""
    for limit in WRONG_CODES:
        limit.check(address)
    code = read_code(typed)
    if table := Table.objects.filter(code=code, is_local=False).first():
        return table
    for limit in WRONG_CODES:
        limit.hit(address)
    if stray := next((character for character in code if character not in ALPHABET), None):
        raise NotFound(_("No room code has “%(stray)s” in it. Check it again.") % {"stray": stray})
    raise NotFound(_("No room has that code. Check it again."))


def invite_is_open(table: Table) -> bool:
    """After an early start, the invite still admits spectators for the rest of the lobby's time."""
    if table.started_at:
        return timezone.now() < table.lobby_until
    return table.status == Status.LOBBY
