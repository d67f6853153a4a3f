"""Games on one device: alone against CPUs, or passed around. They have no lobby and no invite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Person
from games.actions import lobby, rooms
from games.actions.cpus import seating
from games.actions.locking import lock_table
from games.errors import Illegal, Invalid
from games.models import Seat, Table
from games.table import codec, play
from games.table.engine import TableEngine
from games.table.facts import Dismissal
from games.table.hand_off import Device
from games.table.terms import LastStrike, Mode


@dataclass(frozen=True, kw_only=True)
class Lineup:
    players: Sequence[tuple[str, str]] = (("", ""),)
    """Each one's name and token. Someone who plays alone goes by their own name."""
    cpus: Sequence[tuple[str, str]] = ()
    """Each one's character and level."""
    colors: Sequence[str] = ()
    """The colors that are asked for: the players', and then the CPUs'."""
    fast: bool = False

    @classmethod
    def at(cls, table: Table, seats: Sequence[Seat]) -> "Lineup":
        joined = sorted(seats, key=lambda seat: seat.pk)
        return cls(
            players=[(seat.nickname, seat.token) for seat in joined if not seat.is_cpu],
            cpus=[(seat.token, seat.level) for seat in joined if seat.is_cpu],
            colors=[seat.color for seat in sorted(joined, key=lambda seat: seat.is_cpu)],
            fast=table.cpus_are_fast,
        )


def draft(room: rooms.Room, lineup: Lineup) -> Table:
    """The table that these choices make, not yet saved. Refuses choices that make none."""
    table = rooms.draft(
        replace(
            room,
            mode=Mode.LIVE,
            orders=False,
            start_at_players=None,
            last_strike=LastStrike.FORFEIT,
        )
    )
    counts = table.ruleset.seat_counts
    if len(lineup.players) + len(lineup.cpus) not in counts:
        limits = {"least": counts[0], "most": counts[-1]}
        raise Invalid(_("A game takes %(least)d to %(most)d players, CPUs included.") % limits)
    table.is_local, table.cpus_are_fast = True, lineup.fast
    if len(lineup.players) > 1:
        table.device_state = codec.encode(Device(0))
    return table


@transaction.atomic
def start(owner: Person, room: rooms.Room, lineup: Lineup, *, nonce: str = "") -> Table:
    table = draft(room, lineup)
    table.host = owner
    rooms.NEW_ROOMS.hit(owner.pk)
    rooms.save_with_free_code(table)
    seats: list[Seat] = []
    wanted = iter(lineup.colors)
    for name, token in lineup.players:
        seats.append(lobby.new_seat(table, seats, owner, token, nonce, next(wanted, "")))
        seats[-1].nickname = name
    for character, level in lineup.cpus:
        seats.append(seating.new_seat(table, seats, character, level, next(wanted, "")))
    Seat.objects.bulk_create(seats)
    return lobby.start(table.pk, owner)


def move_device(
    table_id: UUID, owner: Person, step: Callable[[TableEngine, Device], Device]
) -> None:
    """`step` is one of those in `games.table.hand_off`."""
    with lock_table(table_id) as locked:
        locked.seat_of(owner)
        if (device := locked.table.device) is None:
            raise Illegal(_("This game is not played on a shared device."))
        locked.put_device(step(locked.engine, device))


def abandon(table_id: UUID, owner: Person) -> None:
    with lock_table(table_id) as locked:
        locked.seat_of(owner)
        if not locked.table.is_local:
            raise Illegal(_("Others are playing here, so you can only leave your own seat."))
        play.close_seats(locked.engine, locked.engine.voters, Dismissal.ABANDONED)
