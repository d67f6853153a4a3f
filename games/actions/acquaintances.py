"""The people whom someone has played with. Nobody else can be listed or invited."""

from typing import NamedTuple

from django.db.models import Case, Count, IntegerField, Max, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan

from accounts.models import Person
from games.models import Seat
from games.models.seat import Outcome


class Acquaintance(NamedTuple):
    id: int
    name: str
    token: str
    color: str
    finished: int
    """The games that the two have finished together."""
    you_won: int
    they_won: int
    you_ahead: int
    """The games in which you placed better than they did, whoever won."""
    they_ahead: int


def seats_beside(person: Person) -> QuerySet[Seat]:
    """Other people's seats in the person's started games.

    Those whom the person blocks are left out. Those who block the person are not, since their
    vanishing would give the block away.
    """
    started = Seat.objects.filter(table__started_at__isnull=False, table__is_local=False)
    return (
        started.filter(table__seats__person=person, person__is_banned=False)
        .exclude(person=person)
        .exclude(person__in=person.blocking.values("blocked"))
        .order_by()
    )


def of(person: Person, start: int, count: int) -> list[Acquaintance]:
    """A page of them, from the latest game back."""
    # `table__seats` is the person's own seat, which `seats_beside` has joined.
    yours, theirs = _place("table__seats__"), _place("")
    rows = (
        seats_beside(person)
        .values("person")
        .annotate(
            finished=Count("table", distinct=True, filter=~Q(outcome="")),
            you_won=Count("table", distinct=True, filter=Q(table__seats__outcome=Outcome.WON)),
            they_won=Count("table", distinct=True, filter=Q(outcome=Outcome.WON)),
            you_ahead=Count("table", distinct=True, filter=Q(LessThan(yours, theirs))),
            they_ahead=Count("table", distinct=True, filter=Q(LessThan(theirs, yours))),
            latest=Max("table__started_at"),
            last_seat=Max("pk"),
        )
        .order_by("-latest", "person")
        .values_list(
            "last_seat",
            *("person", "person__name", "person__token", "person__color"),
            *("finished", "you_won", "they_won", "you_ahead", "they_ahead"),
        )
    )
    found = {seat: Acquaintance(*row) for seat, *row in rows[start : start + count]}
    # Most people never equip a token, and are known by the one that they last sat down with.
    unchosen = [seat for seat, one in found.items() if one.token == Person().token]
    for seat, token, color in Seat.objects.filter(pk__in=unchosen).values_list(
        "pk", "token", "color"
    ):
        found[seat] = found[seat]._replace(token=token, color=found[seat].color or color)
    return list(found.values())


def _place(seat: str) -> Coalesce:
    """Until an old game's results are noted, all that is known is who won."""
    by_outcome = Case(When(Q((f"{seat}outcome", Outcome.WON)), then=1), default=2)
    return Coalesce(f"{seat}result__place", by_outcome, output_field=IntegerField())
