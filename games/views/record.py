"""A finished game as a file, and the page that checks its dice."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games.pages.recap.record import record
from games.pages.table_info import TableInfo
from games.table import codec
from games.views.replay import own_access

DOWNLOADS = Limit("30/minute", "game-downloads")


@never_cache
@require_safe
@login_required
def download(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = own_access(request, table_id)
    DOWNLOADS.hit(request.user.pk)
    response = HttpResponse(codec.encode(record(access)), content_type="application/json")
    name = f"{access.table.game}-{access.table.created_at:%Y-%m-%d}-{table_id.hex[:8]}.json"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@never_cache
@require_safe
@login_required
def check_dice(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = own_access(request, table_id)
    in_order = sorted(access.seats, key=lambda seat: seat.pk)
    joined = [(seat.name_at(1), seat.nonce) for seat in in_order]
    return render(
        request, "recap/dice.html", {"table": TableInfo.of(access.table), "joined": joined}
    )


@require_safe
def check_file(request: HttpRequest) -> HttpResponse:
    return render(request, "recap/dice.html")
