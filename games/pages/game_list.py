"""Someone's games, as the home page lists them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from accounts.models import Person
from games.actions import visits
from games.models import Seat, Table, Watcher
from games.models.seat import seat_of
from games.models.table import RUNNING
from games.pages.table_info import SeatInfo
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table.state import Status
from games.table.view import TableView, view
from games.translating import spoken


@dataclass(frozen=True)
class Card:
    """Cheap to make and to sort. The seats and the words wait until it is shown."""

    table: Table
    now: TableView | None
    """None if there is no game to read."""
    watching: bool

    @property
    def offers(self) -> list[int]:
        now = self.now
        if now is None or now.pause:
            return []
        return [offer.by for offer in now.proposals if offer.to == now.viewer]

    @property
    def awaited(self) -> bool:
        return bool(self.now and (self.now.viewer in self.now.awaited or self.offers))

    @property
    def deadline(self) -> datetime | None:
        now = self.now
        return now.deadline if now and (now.viewer in now.awaited or not self.offers) else None

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.table.seats.all())


class ShownCard(NamedTuple):
    """A card as its template gets it."""

    url: str
    title: str
    game: str
    line: str
    deadline: datetime | None
    seats: list[SeatInfo]
    awaited: bool
    watching: bool
    won: bool

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(
            url=card.table.get_absolute_url(),
            title=card.table.title,
            game=spoken(card.table.ruleset.title),
            line=spoken(_line(card), lambda number: card.seats[number].name),
            deadline=card.deadline,
            seats=[SeatInfo.of(seat) for seat in card.seats],
            awaited=card.awaited,
            watching=card.watching,
            won=bool(card.now and card.now.viewer in card.now.winners),
        )


def other_games() -> list[tuple[str, str, str]]:
    """The key, title and summary of each game but the one that New game starts with."""
    return [
        (key, spoken(ruleset.title), spoken(ruleset.summary))
        for key, ruleset in RULESETS.items()
        if key != DEFAULT_GAME
    ]


def current(person: Person) -> QuerySet[Table]:
    return _tables_of(person).filter(status__in=[Status.LOBBY, *RUNNING])


def past(person: Person) -> QuerySet[Table]:
    return _tables_of(person).filter(status__in=[Status.FINISHED, Status.CLOSED])


def urgency(card: Card) -> tuple[bool, datetime]:
    return card.deadline is None, card.deadline or card.table.changed_at


def cards(tables: Iterable[Table], person: Person) -> list[Card]:
    found = visits.all_caught_up(list(tables))
    held: dict[UUID, list[Seat]] = defaultdict(list)
    for seat in person.seats.filter(table__in=found).only("table", "number", "person"):
        held[seat.table_id].append(seat)
    return [_card(table, seat_of(table, held[table.pk], person.pk)) for table in found]


def fetch_seats(shown: Iterable[Card]) -> None:
    seats = Prefetch("seats", Seat.objects.select_related("person"))
    prefetch_related_objects([card.table for card in shown], seats)


def _tables_of(person: Person) -> QuerySet[Table]:
    seated = Seat.objects.filter(person=person).order_by().values("table")
    watched = Watcher.objects.filter(person=person).values("table")
    return Table.objects.filter(pk__in=seated.union(watched)).order_by("-changed_at", "pk")


def _card(table: Table, seat: Seat | None) -> Card:
    if not table.started_at or table.failing_since:
        return Card(table, None, watching=seat is None and table.status == Status.LOBBY)
    viewer = seat.number if seat and not table.is_shared else None
    return Card(table, view(table.load_engine(), viewer), watching=seat is None)


def _line(card: Card) -> Phrase:
    def who(seats: Iterable[int]) -> list[Who]:
        return [Who(seat) for seat in seats]

    table, now, offers = card.table, card.now, card.offers
    if table.status == Status.CLOSED:
        return _("The lobby closed before the game began.")
    if table.status == Status.LOBBY:
        count = len(card.seats)
        return ngettext("In the lobby, waiting for friends.", "{count} in the lobby.", count)
    if now is None:
        return _("The server has a fault with this table. Nobody loses any time by it.")
    if now.winners:
        return ngettext(
            "{who} won.", "{who} shared the win.", len(now.winners), who=who(now.winners)
        )
    if now.viewer in now.asks:
        return table.ruleset.prompt(now.game, now.viewer)
    if now.viewer in now.undecided:
        return _("There is a vote. The table needs your answer.")
    if offers:
        return _("You have an offer from {who}.", who=who(offers))
    if now.status is Status.FINAL_CALL:
        return _("Final call for {who}.", who=who(now.unready))
    if now.pause and table.is_local:
        return _("Paused, for as long as you like.")
    if now.pause:
        return _("Paused. Not ready yet: {who}.", who=who(now.unready))
    return _("Waiting for {who}.", who=who(now.asks))


def waiting_elsewhere(person: Person, here: UUID) -> set[UUID]:
    seats = person.seats.filter(table__awaited__gt=0, table__is_local=False).order_by()
    rows = seats.values_list("table", "number", "table__awaited")
    return {table_id for table_id, number, awaited in rows if awaited >> number & 1} - {here}


def most_urgent(person: Person, here: UUID) -> Table | None:
    waiting = cards(Table.objects.filter(pk__in=waiting_elsewhere(person, here)), person)
    return min(waiting, key=urgency).table if waiting else None
