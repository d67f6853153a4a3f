"""Someone's games, as the home page lists them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from accounts.models import Person
from games.actions import play
from games.models import Seat, Table, Watcher
from games.models.seat import seat_of
from games.models.table import RUNNING
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table.state import Status
from games.table.view import TableView, view
from games.words import spoken


@dataclass(frozen=True)
class Card:
    table: Table
    seats: list[Seat]
    line: str
    awaited: bool = False
    deadline: datetime | None = None
    watching: bool = False
    won: bool = False

    @property
    def game(self) -> str:
        return spoken(self.table.ruleset.title)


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
    found = play.all_caught_up(list(tables))
    prefetch_related_objects(found, Prefetch("seats", Seat.objects.select_related("person")))
    return [_card(table, list(table.seats.all()), person) for table in found]


def _tables_of(person: Person) -> QuerySet[Table]:
    seated = Seat.objects.filter(person=person).order_by().values("table")
    watched = Watcher.objects.filter(person=person).values("table")
    return Table.objects.filter(pk__in=seated.union(watched)).order_by("-changed_at")


def _card(table: Table, seats: list[Seat], person: Person) -> Card:
    seat = seat_of(table, seats, person.pk)
    if table.status == Status.CLOSED:
        return Card(table, seats, spoken(_("The lobby closed before the game began.")))
    if table.status == Status.LOBBY:
        line = ngettext("In the lobby, waiting for friends.", "{count} in the lobby.", len(seats))
        return Card(table, seats, spoken(line), watching=seat is None)
    if table.failing_since:
        line = _("The server has a fault with this table. Nobody loses any time by it.")
        return Card(table, seats, spoken(line))
    now = view(table.open_desk(), seat.number if seat and not table.is_shared else None)
    offers = [offer.by for offer in now.proposals if offer.to == now.viewer and not now.pause]
    awaited = now.viewer in now.awaited
    return Card(
        table,
        seats,
        spoken(_line(table, now, offers), lambda number: seats[number].name),
        awaited=awaited or bool(offers),
        deadline=now.deadline if awaited or not offers else None,
        watching=seat is None,
        won=now.viewer in now.winners,
    )


def _line(table: Table, now: TableView, offers: list[int]) -> Phrase:
    def who(seats: Iterable[int]) -> list[Who]:
        return [Who(seat) for seat in seats]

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
