"""Someone's record. Pass-and-play is left out of it, since those seats were other people's."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import coins
from accounts.catalog import ITEMS
from accounts.views.common import PersonRequest
from games.models import Table
from games.models.seat import Outcome
from games.pages import cpu_choices
from games.rulesets.registry import RULESETS
from games.translating import spoken

LEDGER_ROWS = 20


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
    titles = dict(tables.values_list("pk", "title"))
    context = {
        "total": seats.aggregate(**tally),
        "games": [
            (spoken(RULESETS[row["table__game"]].title), row)
            for row in by_game.order_by("-table__game", "table__is_local")
        ],
        "levels": [(title, levels[key]) for key, title in cpu_choices.levels() if key in levels],
        "balance": coins.balance(person),
        "ledger": [
            (entry, titles.get(entry.game, "") if entry.game else ITEMS[entry.item].name)
            for entry in entries
        ],
    }
    return render(request, "games/profile.html", context)
