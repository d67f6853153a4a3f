"""Someone's games, in the order that the home page lists them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts.models import Person
from games.actions import invitations, visits
from games.actions.player_states import state_at
from games.models import Exclusion, Invitation, Seat, Table, Watcher
from games.models.seat import seat_of
from games.models.sql import seats_by_table
from games.models.table import RUNNING
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table.player_state import PlayerState, StateKind
from games.table.state import Status
from games.translating import spoken

PAGE = 30


class ListedGame(NamedTuple):
    table: Table
    state: PlayerState
    watching: bool
    ended_while_away: bool = False
    """Until they have opened it, since no nudge told them."""

    @property
    def is_out(self) -> bool:
        return self.state.kind in (StateKind.OUT, StateKind.REMOVED, StateKind.MISSED)


def other_games() -> list[tuple[str, str, str]]:
    """The key, title and summary of each game but the one that New game starts with."""
    return [
        (key, spoken(ruleset.title), spoken(ruleset.summary))
        for key, ruleset in RULESETS.items()
        if key != DEFAULT_GAME
    ]


def current(person: Person) -> QuerySet[Table]:
    """A room that they were removed from or invited to stays for as long as its invite would."""
    invited = invitations.to(person).exclude(status=Invitation.Status.DECLINED)
    outside = (
        rows.filter(table__lobby_until__gt=timezone.now())
        for rows in (invited, Exclusion.objects.filter(person=person))
    )
    return _tables_of(person, *outside).filter(status__in=[Status.LOBBY, *RUNNING])


def past(person: Person) -> QuerySet[Table]:
    return _tables_of(person).filter(status__in=[Status.FINISHED, Status.CLOSED])


def urgency(game: ListedGame) -> tuple[bool, datetime]:
    return game.state.deadline is None, game.state.deadline or game.table.changed_at


def listed(tables: Iterable[Table], person: Person) -> list[ListedGame]:
    """Enough of each game to sort hundreds by. Most take no seat but the person's own."""
    found = list(tables)
    seats: dict[UUID, list[Seat]] = defaultdict(list)
    for table_id, number, seen in person.seats.values_list("table", "number", "seen_version"):
        seats[table_id].append(Seat(number=number, person_id=person.pk, seen_version=seen))
    watched = set(person.watching.values_list("table", flat=True))
    present = watched.union(seats)
    in_full = [
        table
        for table in found
        if table.is_shared or not table.started_at or table.pk not in present
    ]
    seats |= seats_by_table(in_full)
    prefetch_related_objects(in_full, "exclusions", "invitations")
    return [
        ListedGame(table, state, table.pk in watched, _ended_while_away(table, seats, person))
        for table in found
        if (state := state_at(table, seats[table.pk], person.pk, is_watching=table.pk in watched))
    ]


def _ended_while_away(table: Table, seats: dict[UUID, list[Seat]], person: Person) -> bool:
    if table.status != Status.FINISHED or not table.terms.allows_away:
        return False
    seat = seat_of(table, seats[table.pk], person.pk)
    if seat is None or seat.seen_version >= table.version:
        return False
    stand_in = table.load_engine().state.stand_ins.get(seat.number)
    return bool(stand_in and stand_in.until and stand_in.until > table.changed_at)


def caught_up(games: Sequence[ListedGame], person: Person) -> list[ListedGame]:
    """With any downtime given back. That locks each table, so give it one page of games."""
    tables = visits.all_caught_up([game.table for game in games])
    is_same = all(table is game.table for table, game in zip(tables, games, strict=True))
    return list(games) if is_same else listed(tables, person)


def in_order(games: Sequence[ListedGame]) -> list[ListedGame]:
    waiting = sorted((game for game in games if game.state.is_awaited), key=urgency)
    idle = (game for game in games if not game.state.is_awaited)
    return waiting + sorted(idle, key=lambda game: game.is_out)


def page_numbers(page: Page[Any]) -> Page[int]:
    """The same page with nothing on it but numbers, for the links to its neighbors."""
    return Paginator(range(page.paginator.count), page.paginator.per_page).page(page.number)


def _tables_of(person: Person, *more: QuerySet[Any]) -> QuerySet[Table]:
    ties = (
        Seat.objects.filter(person=person),
        Watcher.objects.filter(person=person),
        person.former_seats.all(),
        *more,
    )
    first, *rest = (rows.order_by().values("table") for rows in ties)
    return Table.objects.filter(pk__in=first.union(*rest)).order_by("-changed_at", "pk")


def waiting_elsewhere(person: Person, here: UUID) -> set[UUID]:
    seats = person.seats.filter(table__awaited__gt=0, table__is_local=False).order_by()
    rows = seats.values_list("table", "number", "table__awaited")
    return {table_id for table_id, number, awaited in rows if awaited >> number & 1} - {here}


def most_urgent(person: Person, here: UUID) -> Table | None:
    waiting = listed(Table.objects.filter(pk__in=waiting_elsewhere(person, here)), person)
    soonest = caught_up(sorted(waiting, key=urgency)[:PAGE], person)
    return min(soonest, key=urgency).table if soonest else None
