"""The ways in: a typed code, an invite link and a watch link."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from accounts.errors import UserError
from accounts.throttle import client_ip
from games.actions import lobby
from games.actions.access import invite_is_open, table_by_code
from games.models import Table
from games.models.seat import seat_of
from games.models.sql import seats_at
from games.pages.summary import describe
from games.pages.table_info import SeatInfo, TableInfo
from games.table.state import Status
from games.views.forms import SeatForm


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, "games/enter_code.html")
    found = _find(request, request.GET["code"])
    return redirect("invite", found.code) if isinstance(found, Table) else found


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, code: str) -> HttpResponse:
    found = _find(request, code)
    if not isinstance(found, Table):
        return found
    return _entry_page(request, found, is_open=invite_is_open(found), offers_seat=True)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: HttpRequest, key: str) -> HttpResponse:
    table = get_object_or_404(Table, watch_key=key, is_local=False)
    return _entry_page(request, table, is_open=table.status != Status.CLOSED, offers_seat=False)


def _find(request: HttpRequest, typed: str) -> Table | HttpResponse:
    try:
        return table_by_code(typed, client_ip(request))
    except UserError as refusal:
        refusal.field = "code"
        context = {"typed": typed[:100], "refusal": refusal}
        return render(request, "games/enter_code.html", context, status=refusal.status)


def _entry_page(
    request: HttpRequest, table: Table, *, is_open: bool, offers_seat: bool
) -> HttpResponse:
    seats = seats_at(table)
    if seat_of(table, seats, request.user.pk):
        return redirect(table)
    if not is_open:
        if table.watchers.filter(person_id=request.user.pk or 0).exists():
            return redirect(table)
        return render(
            request, "games/invite_expired.html", {"started": table.started_at}, status=410
        )
    if offers_seat:
        guests.note_invite(request)
    may_enter = request.user.is_authenticated or settings.GUESTS_ALLOWED
    form, status = SeatForm(request, seats), 200
    if may_enter and form.is_valid():
        try:
            if offers_seat and "watch" not in request.POST:
                lobby.require_room(table, seats)  # Before a guest is made for nothing.
                return redirect(lobby.join(table.pk, form.person(), **form.seat))
            return redirect(lobby.watch(table.pk, form.person()))
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    has_room = table.status == Status.LOBBY and len(seats) < table.ruleset.seat_counts[-1]
    info = TableInfo.of(table)
    context: dict[str, Any] = {
        "table": info,
        "host_name": table.host.name if table.host else "",
        "seats": [SeatInfo.of(seat) for seat in seats],
        "summary": describe(info),
        "form": form,
        "may_enter": may_enter,
        "may_sit": offers_seat and has_room,
        "is_invite": offers_seat,
        "site": settings.PUBLIC_URL,
    }
    return render(request, "games/invite.html", context, status=status)
