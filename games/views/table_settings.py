"""A table's settings: its nudges, its group chat and who is at it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.errors import UserError
from accounts.views.common import PersonRequest
from games.actions import table_settings
from games.actions.access import TableAccess, get_access
from games.actions.player_states import state_at
from games.errors import Invalid
from games.pages.table_info import SeatInfo, TableInfo
from games.table.player_state import StateKind
from notifications import topics


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access, refusal = get_access(table_id, request.user.pk), None
    if access.table.is_local:  # It has no nudges, channel, spectators or other people.
        return redirect(access.table)
    if request.method == "POST":
        try:
            messages.success(request, _change_settings(request, access))
            return redirect(request.path)
        except UserError as reason:
            refusal = reason
            if access.seat and request.POST.get("do") == "connect":
                refusal.field = "webhook"
    state = state_at(access.table, access.seats, request.user.pk)
    context = {
        "table": TableInfo.of(access.table),
        "watch_url": access.table.watch_url if access.seat else "",
        "has_turns": state and state.kind not in (StateKind.OUT, StateKind.WON, StateKind.OVER),
        "is_seated": access.seat is not None,
        "others": [
            SeatInfo.of(seat)
            for seat in access.seats
            if seat.person_id not in (None, request.user.pk)
        ],
        "watchers": access.table.watchers.count(),
        "is_muted": topics.is_muted(request.user, str(table_id)),
        "group": topics.group_of(str(table_id)),
        "refusal": refusal,
    }
    return render(request, "chat/settings.html", context, status=refusal.status if refusal else 200)


def _change_settings(request: PersonRequest, access: TableAccess) -> str:
    table_id, person = access.table.pk, request.user
    match request.POST.get("do"):
        case "mute":
            topics.set_muted(person, str(table_id), True)
            return _("This table will not nudge you.")
        case "unmute":
            topics.set_muted(person, str(table_id), False)
            return _("This table will nudge you again.")
        case "connect":
            table_settings.set_webhook(table_id, person, request.POST.get("webhook", ""))
            return _("Connected. The channel will hear whose move it is.")
        case "language":
            table_settings.set_language(table_id, person, request.POST.get("language", ""))
            return _("Saved.")
        case "disconnect":
            table_settings.remove_webhook(table_id, person)
            return _("Disconnected.")
    raise Invalid(_("That form could not be read. Reload the page and try again."))
