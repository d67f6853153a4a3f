"""The ledger of coins. A balance is only ever the sum of its rows."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import download
from accounts.catalog import FREE, ITEMS, TOKENS, Item, Kind
from accounts.errors import UserError
from accounts.models import CoinEntry, Person


def balance(person: Person) -> int:
    return _total(person.coin_entries.all())


def earned_since(person: Person, moment: datetime) -> int:
    return _total(person.coin_entries.filter(at__gt=moment, amount__gt=0))


def pay(person: Person, amount: int, game: UUID, seat: int) -> None:
    """The database refuses a second payment for the same seat."""
    CoinEntry.objects.create(person=person, amount=amount, game=game, seat=seat)


def take_back(game: UUID) -> None:
    """Whoever has spent the coins keeps what they bought, with a balance below zero."""
    CoinEntry.objects.filter(game=game).delete()


def owned(person: Person | None) -> set[str]:
    return {*FREE, *(_purchases(person).values_list("item", flat=True) if person else ())}


def tokens_of(person: Person | None, last: str = "") -> list[str]:
    """The tokens that someone may sit down with, the equipped one first.

    At a rematch, their `last` comes next, or first if they have never equipped or bought another.
    """
    theirs, equipped = owned(person), person.token if person else ""
    if last in FREE and equipped == Person().token:
        equipped = last
    mine = (key for key in TOKENS if key in theirs)
    return sorted(mine, key=lambda key: (key != equipped, key != last))


@transaction.atomic
def buy(person: Person, item: Item) -> None:
    """Buy and equip. Buying what one has, as with a double tap, costs nothing."""
    # Locking the buyer's row keeps two purchases from spending the same coins.
    if not Person.objects.select_for_update(no_key=True).filter(pk=person.pk).exists():
        raise UserError(_("Sign in again to use the shop."))
    if item.key not in owned(person):
        if (short := item.price - balance(person)) > 0:
            message = ngettext(
                "You need %(count)d more coin for %(item)s. Finish a game to earn some.",
                "You need %(count)d more coins for %(item)s. Finish a game to earn some.",
                short,
            )
            raise UserError(message % {"count": short, "item": item.name})
        CoinEntry.objects.create(person=person, amount=-item.price, item=item.key)
    equip(person, item)


def equip(person: Person, item: Item) -> None:
    if item.key not in owned(person):
        raise UserError(_("You have not bought %(item)s yet.") % {"item": item.name})
    setattr(person, item.kind, item.key)
    Person.objects.filter(pk=person.pk).update(**{item.kind.value: item.key})


def merge(guest: Person, person: Person) -> None:
    """Move the guest's coins and items. If both own an item, the guest's purchase is refunded."""
    Person.objects.select_for_update(no_key=True).get(pk=person.pk)
    _purchases(guest).filter(item__in=owned(person)).delete()
    guest.coin_entries.update(person=person)
    for kind in Kind:
        theirs = getattr(guest, kind)
        if theirs not in FREE and getattr(person, kind) in FREE:
            equip(person, ITEMS[theirs])
    Person.objects.filter(pk=person.pk, color="").update(color=guest.color)


def export(person: Person) -> dict[str, Any]:
    return {
        "balance": balance(person),
        "equipped": {kind.value: getattr(person, kind) for kind in Kind},
        "ledger": download.each(person.coin_entries.values("at", "amount", "game", "item")),
    }


def _purchases(person: Person) -> QuerySet[CoinEntry]:
    return person.coin_entries.exclude(item="")


def _total(entries: QuerySet[CoinEntry]) -> int:
    total: int = entries.aggregate(total=Sum("amount", default=0))["total"]
    return total
