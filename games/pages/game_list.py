"""Someone's games, as the home page lists them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts.models import Person
from games.actions import invitations, visits
from games.actions.player_states import ShownState, state_at
from games.models import Exclusion, Invitation, Seat, Table, Watcher
from games.models.sql import seats_by_table
from games.models.table import RUNNING
from games.pages.table_info import SeatInfo
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table.player_state import PlayerState, StateKind
from games.table.state import Status
from games.translating import spoken


@dataclass(frozen=True)
class Card:
    table: Table
    seats: list[Seat]
    state: PlayerState
    watching: bool

    @property
    def is_out(self) -> bool:
        return self.state.kind in (StateKind.OUT, StateKind.REMOVED, StateKind.MISSED)


class ShownCard(NamedTuple):
    """A card as its template gets it."""

    url: str
    title: str
    game: str
    state: ShownState
    deadline: datetime | None
    seats: list[SeatInfo]
    awaited: bool
    watching: bool

    @classmethod
    def of(cls, card: Card) -> Self:
        is_removed = card.state.kind is StateKind.REMOVED
        return cls(
            url=card.table.get_absolute_url(),
            title=card.table.title,
            game=spoken(card.table.ruleset.title),
            state=ShownState.of(card.state, card.seats),
            deadline=card.state.deadline,
            seats=[] if is_removed else [SeatInfo.of(seat) for seat in card.seats],
            awaited=card.state.is_awaited,
            watching=card.watching,
        )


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


def urgency(card: Card) -> tuple[bool, datetime]:
    return card.state.deadline is None, card.state.deadline or card.table.changed_at


def cards(tables: Iterable[Table], person: Person) -> list[Card]:
    found = visits.all_caught_up(list(tables))
    seats, watched = seats_by_table(found), set(person.watching.values_list("table", flat=True))
    prefetch_related_objects([table for table in found if not table.started_at], "invitations")
    return [
        Card(table, seats[table.pk], state, table.pk in watched)
        for table in found
        if (state := state_at(table, seats[table.pk], person.pk, is_watching=table.pk in watched))
    ]


def _tables_of(person: Person, *more: QuerySet[Any]) -> QuerySet[Table]:
    ties = Seat.objects.filter(person=person), Watcher.objects.filter(person=person), *more
    first, *rest = (rows.order_by().values("table") for rows in ties)
    return Table.objects.filter(pk__in=first.union(*rest)).order_by("-changed_at", "pk")


def waiting_elsewhere(person: Person, here: UUID) -> set[UUID]:
    seats = person.seats.filter(table__awaited__gt=0, table__is_local=False).order_by()
    rows = seats.values_list("table", "number", "table__awaited")
    return {table_id for table_id, number, awaited in rows if awaited >> number & 1} - {here}


def most_urgent(person: Person, here: UUID) -> Table | None:
    waiting = cards(Table.objects.filter(pk__in=waiting_elsewhere(person, here)), person)
    return min(waiting, key=urgency).table if waiting else None
