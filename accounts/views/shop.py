"""The shop. Anyone may look around in it."""

from dataclasses import dataclass

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import coins
from accounts.catalog import COLORS, ITEMS, Item, Kind
from accounts.errors import UserError
from accounts.models import Person
from accounts.sessions import signed_in

SECTIONS = {
    Kind.TOKEN: gettext_lazy("Tokens"),
    Kind.BOARD: gettext_lazy("Boards"),
    Kind.DICE: gettext_lazy("Dice"),
}


@dataclass(frozen=True)
class Listing:
    item: Item
    is_owned: bool
    is_equipped: bool


@never_cache
@require_safe
def shop(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    listings = sorted(_listings(person).values(), key=lambda listing: not listing.item.price)
    sections = [
        (kind, title, [listing for listing in listings if listing.item.kind is kind])
        for kind, title in SECTIONS.items()
    ]
    context = {"sections": sections, "balance": coins.balance(person) if person else 0}
    return render(request, "shop/shop.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def item_page(request: HttpRequest, key: str) -> HttpResponse:
    if key not in ITEMS:
        raise Http404
    person, item, refusal = signed_in(request), ITEMS[key], None
    if request.method == "POST":
        if person is None:
            return redirect_to_login(request.path)
        try:
            (coins.buy if "buy" in request.POST else coins.equip)(person, item)
            return redirect(reverse("shop_item", args=[key]))
        except UserError as reason:
            refusal = reason
    balance = coins.balance(person) if person else 0
    context = {
        "listing": _listings(person)[key],
        "balance": balance,
        "colors": COLORS,
        "short": max(0, item.price - balance),
        "refusal": refusal,
    }
    return render(request, "shop/item.html", context, status=refusal.status if refusal else 200)


def _listings(person: Person | None) -> dict[str, Listing]:
    owned = coins.owned(person)
    return {
        key: Listing(item, key in owned, getattr(person, item.kind, None) == key)
        for key, item in ITEMS.items()
    }
