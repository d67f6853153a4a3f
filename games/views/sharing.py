"""Agreeing to share a finished game, and what its link then shows."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.throttle import client_ip
from accounts.views.common import PersonRequest
from games.actions import sharing
from games.actions.access import TableAccess, get_access
from games.pages import common_regions
from games.pages.recap import finale
from games.pages.recap.past import PastContexts
from games.pages.registry import GAME_PAGES
from games.pages.table_info import SeatInfo, TableInfo, seat_colors
from games.views import replay

_ANSWERS = {"agree": sharing.agree, "withdraw": sharing.withdraw}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def share(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = get_access(table_id, request.user.pk)
    if request.method == "POST":
        answer = _ANSWERS.get(request.POST.get("do", ""))
        if answer is None:
            return HttpResponse(status=400)
        answer(table_id, request.user)
        return redirect(request.path)
    seats = [SeatInfo.of(seat) for seat in access.seats]
    consent = sharing.consent(table_id, [seat.person_id for seat in seats])
    context = {
        "table": TableInfo.of(access.table),
        "url": consent.url if access.seat else None,
        "agreed": [seats[number] for number in consent.agreed],
        "awaited": [seats[number] for number in consent.awaited],
        "is_player": access.seat is not None,
        "has_agreed": any(seats[number].person_id == request.user.pk for number in consent.agreed),
    }
    return render(request, "recap/share.html", context)


@never_cache
@require_safe
def shared(request: HttpRequest, key: str) -> HttpResponse:
    access = _shared_access(request, key)
    table, replay_url = access.table, reverse("shared_replay", args=[key])
    context = PastContexts(table, access.seats).context(table.load_engine())
    values = {
        "game": context.say(table.ruleset.title),
        "ended": table.events.values_list("at", flat=True).last(),
        "seat_colors": seat_colors(access.seats),
        "stylesheets": GAME_PAGES[table.game].stylesheets,
        "result": common_regions.result(context),
        "recap": finale.recap(context, replay_url),
        "replay_url": replay_url,
    }
    return _unlisted(render(request, "recap/shared.html", values))


@never_cache
@require_safe
def shared_replay(request: HttpRequest, key: str, move: int = 1) -> HttpResponse:
    access = _shared_access(request, key)
    return _unlisted(replay.page(request, access, move, reverse("shared", args=[key])))


def _shared_access(request: HttpRequest, key: str) -> TableAccess:
    replay.STEPS.hit(client_ip(request))
    return sharing.shared_access(key)


def _unlisted(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response
