"""Someone's record. Pass-and-play is left out of it, since those seats were other people's."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import coins
from accounts.catalog import ITEMS
from accounts.views.common import PersonRequest
from games.actions import acquaintances
from games.amounts import number_in
from games.models import Seat, Table
from games.models.seat import Outcome
from games.pages import cpu_choices, game_list
from games.pages.best_moments import best_moments
from games.pages.game_cards import cards
from games.rulesets.registry import RULESETS
from games.titles import shown
from games.translating import spoken

LEDGER_ROWS, PEOPLE, GAMES = 20, 10, 10


@never_cache
@require_safe
@login_required
def profile(request: PersonRequest) -> HttpResponse:
    person = request.user
    seats = person.seats.exclude(outcome="").filter(table__device_state="").order_by()
    tally = {
        "played": Count("table", distinct=True),
        "won": Count("table", distinct=True, filter=Q(outcome=Outcome.WON)),
    }
    by_game = seats.values("table__game", "table__is_local").annotate(**tally)
    by_level = seats.values("table__seats__level").annotate(**tally)
    levels = {row["table__seats__level"]: row for row in by_level}
    entries = list(person.coin_entries.reverse()[:LEDGER_ROWS])
    tables = Table.objects.filter(pk__in=[entry.game for entry in entries if entry.game])
    titles = {pk: shown(title) for pk, title in tables.values_list("pk", "title")}
    context = {
        "total": seats.aggregate(**tally),
        "games": [
            (spoken(RULESETS[row["table__game"]].title), row)
            for row in by_game.order_by("-table__game", "table__is_local")
        ],
        "levels": [(title, levels[key]) for key, title in cpu_choices.levels() if key in levels],
        "moments": best_moments(seats),
        **_people(request),
        **_history(request, seats),
        "balance": coins.balance(person),
        "ledger": [
            (entry, titles.get(entry.game, "") if entry.game else ITEMS[entry.item].name)
            for entry in entries
        ],
    }
    return render(request, "games/profile.html", context)


def _people(request: PersonRequest) -> dict[str, Any]:
    number = number_in(request.GET, "people") or 0
    found = acquaintances.of(request.user, number * PEOPLE, PEOPLE + 1)
    return {"people": found[:PEOPLE], "people_page": number, "more_people": len(found) > PEOPLE}


def _history(request: PersonRequest, seats: QuerySet[Seat]) -> dict[str, Any]:
    """All of it, or the games with one person."""
    person = request.user
    tables = Table.objects.filter(pk__in=seats.values("table")).order_by("-changed_at", "pk")
    rival = None
    if rival_id := number_in(request.GET, "with"):
        theirs = acquaintances.seats_beside(person).filter(person=rival_id)
        if rival := theirs.values_list("person__name", flat=True).first():
            tables = tables.filter(pk__in=theirs.values("table"))
    page = Paginator(tables, GAMES).get_page(request.GET.get("page"))
    return {
        "rival": rival,
        "past": cards(game_list.listed(page.object_list, person), person),
        "page": game_list.page_numbers(page),
    }
