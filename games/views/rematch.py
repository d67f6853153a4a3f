"""The button that starts a rematch, or joins it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.errors import UserError
from accounts.throttle import client_ip
from accounts.views.common import PersonRequest
from games.actions import rematch, rooms
from games.actions.access import get_access


@require_POST
@login_required(redirect_field_name=None)
def play_again(request: PersonRequest, table_id: UUID) -> HttpResponse:
    get_access(table_id, request.user.pk)
    try:
        rooms.count_for_caller(client_ip(request))
        return redirect(
            rematch.rematch(table_id, request.user, nonce=request.POST.get("nonce", ""))
        )
    except UserError as refusal:
        messages.error(request, refusal.message)
        return redirect("table", table_id)
