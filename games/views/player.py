"""The page for muting, blocking or reporting a player."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.errors import UserError
from accounts.models import Person
from accounts.views.common import PersonRequest
from games.actions.access import TableAccess, get_access
from games.actions.chat import blocking, reading
from games.amounts import number_in
from games.errors import Invalid
from games.models import Message, Report
from games.models.seat import seat_of
from games.pages.table_info import TableInfo


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest, table_id: UUID, person_id: int) -> HttpResponse:
    access, refusal = get_access(table_id, request.user.pk), None
    other = blocking.met_at(access, request.user, person_id)
    said = access.table.messages.filter(person=other, is_hidden=False)
    message = said.filter(number=number_in(request.GET, "message")).first()
    if request.method == "POST":
        try:
            messages.success(request, _act(request, access, other, message))
            return redirect("table_player", table_id, person_id)
        except UserError as reason:
            refusal = reason
    context = {
        "table": TableInfo.of(access.table),
        "other_name": seat.name
        if (seat := seat_of(access.table, access.seats, other.pk))
        else other.name,
        "line": reading.lines_of([message], access.seats)[0] if message else None,
        "has_notes": bool(blocking.notes_by(access, other)),
        "is_muted": request.user.muting.filter(muted=other).exists(),
        "is_blocked": request.user.blocking.filter(blocked=other).exists(),
        "grounds": Report.Ground.choices,
        "note_limit": blocking.NOTE_LIMIT,
        "refusal": refusal,
    }
    return render(request, "chat/player.html", context, status=refusal.status if refusal else 200)


def _act(
    request: PersonRequest, access: TableAccess, other: Person, message: Message | None
) -> str:
    form, person = request.POST, request.user
    match action := form.get("do"):
        case "mute" | "unmute":
            blocking.set_muted(person, other, action == "mute")
            return _("Muted.") if action == "mute" else _("Unmuted.")
        case "block" | "unblock":
            blocking.set_blocked(person, other, action == "block")
            return _("Blocked.") if action == "block" else _("Unblocked.")
        case "report":
            ground, note = form.get("ground", ""), form.get("note", "")
            blocking.report(access, person, other, message, ground, note)
            return _("Thank you. A moderator will look at it.")
    raise Invalid(_("That form could not be read. Reload the page and try again."))
