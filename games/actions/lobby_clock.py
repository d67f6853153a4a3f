"""How long a lobby stays open, and when it starts its game by itself."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings

from games.actions import invitations, nudges
from games.models import Seat, Table
from games.table.extensions import after_outage
from games.table.state import Status
from games.table.terms import timetable


def length(table: Table) -> timedelta:
    return timedelta(hours=settings.LOBBY_HOURS) / table.clock_speed


def renew(table: Table, now: datetime) -> None:
    table.status, table.lobby_until, table.lobby_warned = Status.LOBBY, now + length(table), False


def wake_at(table: Table) -> datetime | None:
    if table.status != Status.LOBBY:
        return None
    return table.lobby_until if table.lobby_warned else table.lobby_until - length(table) / 8


def is_ready_to_start(table: Table, seats: Sequence[Seat], now: datetime) -> bool:
    """A seat that is held for someone is waited for, until the lobby's time is up."""
    if table.started_at or table.status != Status.LOBBY or not table.has_enough_to_start(seats):
        return False
    return now >= table.lobby_until or not invitations.held(table, seats)


def run_due(table: Table, seats: Sequence[Seat], now: datetime) -> None:
    if now >= table.lobby_until:
        close(table, seats)
    elif (due := wake_at(table)) and now >= due:
        table.lobby_warned = True
        if not table.has_enough_to_start(seats):
            nudges.lobby_is_closing(table, seats)


def close(table: Table, seats: Sequence[Seat]) -> None:
    table.status = Status.CLOSED
    nudges.withdraw_lobby(table)
    nudges.withdraw_invitations(table.invitations.all())
    nudges.lobby_has_closed(table, seats)


def credit_outage(table: Table, start: datetime, end: datetime) -> None:
    postpone = after_outage(start, end, timetable(table.terms).least_after_outage)
    table.lobby_until = postpone(start, table.lobby_until, None)
    if table.lobby_warned:
        nudges.postpone_lobby(table)
