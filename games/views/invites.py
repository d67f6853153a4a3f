"""The ways in: a typed code, an invite link and a watch link."""

import math
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from accounts.errors import UserError
from accounts.models import Person
from accounts.sessions import signed_in
from accounts.throttle import client_ip
from games.actions import hooks, invitations, lobby, seat_links
from games.actions.access import invite_is_open, table_by_code
from games.actions.player_states import shown_at
from games.models import Table
from games.models.seat import seat_of
from games.models.sql import seats_at
from games.pages.summary import describe
from games.pages.table_info import SeatInfo, TableInfo
from games.table.player_state import StateKind
from games.table.state import Status
from games.views import seated
from games.views.forms import SeatForm


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, "games/enter_code.html")
    if seat_code := seat_links.code_in(request.GET["code"]):
        return redirect("take_seat", seat_code)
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


def invite_for(table_id: UUID, person: Person) -> HttpResponse | None:
    """Until they sit down, a lobby's address leads its invited players to its invite.

    A table's leads those who have passed their seats on to its watch link.
    """
    if former := person.former_seats.filter(table=table_id).select_related("table").first():
        return redirect("watch", former.table.watch_key)
    theirs = invitations.to(person).filter(table=table_id)
    code = theirs.values_list("table__code", flat=True).first()
    return redirect("invite", code) if code else None


def _find(request: HttpRequest, typed: str) -> Table | HttpResponse:
    try:
        if path := hooks.path_for_code(typed, client_ip(request)):
            return redirect(path)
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
    is_watching = table.watchers.filter(person_id=request.user.pk or 0).exists()
    if not is_watching:
        lobby.require_welcome(table, seats, request.user.pk)
    invited = shown_at(table, seats, request.user.pk)
    if invited and table.status != Status.CLOSED:
        is_open = offers_seat = True
    public = shown_at(table, seats, None, is_watching=True)
    if not is_open:
        if is_watching:
            return redirect(table)
        return render(request, "games/invite_expired.html", {"public": public}, status=410)
    if "decline" in request.POST and (person := signed_in(request)):
        lobby.decline(table.pk, person)
        return redirect("home")
    if offers_seat:
        guests.note_invite(request)
    may_enter = request.user.is_authenticated or settings.GUESTS_ALLOWED
    held = [] if table.started_at else [one.seat for one in invitations.held(table, seats)]
    wants_seat = offers_seat and "watch" not in request.POST
    form, status, namesake = SeatForm(request, seats), 200, None
    if may_enter and form.is_valid():
        try:
            if not wants_seat:
                return redirect(lobby.watch(table.pk, form.person()))
            if (namesake := form.namesake([*seats, *held])) is None:
                lobby.require_room(table, seats, request.user.pk)  # Before a guest is made.
                person = form.person()
                return seated.send_on(lobby.join(table.pk, person, **form.seat), person)
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    info, host = TableInfo.of(table), seat_of(table, seats, table.host_id)
    context: dict[str, Any] = {
        "table": info,
        "host_name": host.name if host else "",
        "seats": [SeatInfo.of(seat) for seat in seats],
        "summary": describe(info),
        "invited": invited,
        "held_for": [seat.name for seat in held],
        "public": public,
        "form": form,
        "namesake": namesake,
        "may_enter": may_enter,
        "may_sit": offers_seat and invitations.has_room(table, seats, request.user.pk),
        "is_last_to_sit": len(seats) + 1 >= (table.start_at_players or math.inf)
        and len(held) <= bool(invited and invited.kind is StateKind.INVITED),
        "is_invite": offers_seat,
        "site": settings.PUBLIC_URL,
    }
    return render(request, "games/invite.html", context, status=status)
