"""What the dock offers once a player has nothing left to do. Read once, when the page opens."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, QuerySet

from accounts.models import Person
from games.actions import orders
from games.actions.access import Place
from games.models import Table
from games.pages import game_list
from games.rulesets.orders import BY_HAND
from games.words import spoken

SAME_AGAIN = "same_again"


@dataclass(frozen=True)
class PlanChoice:
    key: str
    title: str
    summary: str
    is_chosen: bool
    was_last: bool


@dataclass(frozen=True)
class Plans:
    choices: list[PlanChoice]
    last_own: list[str]
    """The sentences of the player's last game's orders, if those were no plan."""


def plans(place: Place) -> Plans | None:
    table, seat, book = place.table, place.seat, place.table.order_book
    if not (book and seat):
        return None
    last = None if seat.mandate else orders.remembered(seat, table)
    chosen = book.plan_of(seat.mandate.orders) if seat.mandate else None
    last_plan = book.plan_of(last) if last else BY_HAND
    choices = [
        PlanChoice(
            key,
            spoken(plan.title),
            spoken(plan.summary),
            is_chosen=key == chosen,
            was_last=bool(last) and key == last_plan,
        )
        for key, plan in book.plans.items()
    ]
    own = [] if last_plan else book.sentences(last, table.house_rules)
    return Plans(choices, [spoken(sentence) for sentence in own])


def first_offer(place: Place) -> Plans | None:
    """Until the player has chosen, even to play by hand. A live room keeps them in its menu."""
    undecided = place.seat and not place.seat.mandate
    return (
        plans(place) if undecided and place.table.is_running and not place.table.is_live else None
    )


def waiting_elsewhere(person: Person, here: UUID) -> QuerySet[Table]:
    seats = person.seats.alias(is_awaited=F("table__awaited").bitrightshift(F("number")).bitand(1))
    awaited = seats.filter(is_awaited=1, table__is_local=False).exclude(table=here)
    return Table.objects.filter(pk__in=awaited.values("table"))


def most_urgent(person: Person, here: UUID) -> Table | None:
    cards = game_list.cards(waiting_elsewhere(person, here), person)
    return min(cards, key=game_list.urgency).table if cards else None
