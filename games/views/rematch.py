"""The button that starts a rematch, joins it or turns it down."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.errors import UserError
from accounts.throttle import client_ip
from accounts.views.common import PersonRequest
from games.actions import lobby, rematch, rooms
from games.actions.access import get_access
from games.actions.player_states import shown_at
from games.models.sql import seats_at
from games.table.player_state import StateKind


@require_POST
@login_required(redirect_field_name=None)
def play_again(request: PersonRequest, table_id: UUID) -> HttpResponse:
    again = get_access(table_id, request.user.pk).table.rematch_id
    if "decline" in request.POST:
        if again:
            lobby.decline(again, request.user)
        return redirect("table", table_id)
    try:
        rooms.count_for_caller(client_ip(request))
        new = rematch.rematch(table_id, request.user, nonce=request.POST.get("nonce", ""))
    except UserError as refusal:
        messages.error(request, refusal.message)
        return redirect("table", table_id)
    state = shown_at(new, seats_at(new), request.user.pk)
    if state and state.kind is StateKind.MISSED:
        messages.info(request, state.in_full)
    return redirect(new)
