"""A table's settings, its rematch, and the page for muting, blocking or reporting a player."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.errors import Refused
from accounts.models import Person
from accounts.views.common import PersonRequest
from games.actions import rematch, table_settings
from games.actions.access import Place, place_at
from games.actions.chat import defenses, reading
from games.amounts import number_in
from games.models import Message, Report
from games.words import Invalid
from notifications import topics


@require_POST
@login_required(redirect_field_name=None)
def play_again(request: PersonRequest, table_id: UUID) -> HttpResponse:
    place_at(table_id, request.user.pk)
    try:
        return redirect(
            rematch.rematch(table_id, request.user, nonce=request.POST.get("nonce", ""))
        )
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("table", table_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def settings(request: PersonRequest, table_id: UUID) -> HttpResponse:
    place, refusal = place_at(table_id, request.user.pk), None
    if place.table.is_local:  # It has no nudges, channel, spectators or other people.
        return redirect(place.table)
    if request.method == "POST":
        try:
            messages.success(request, _change_settings(request, place))
            return redirect(request.path)
        except Refused as reason:
            refusal = reason
    webhook = topics.webhook_for(str(table_id))
    context = {
        "table": place.table,
        "my_seat": place.seat,
        "others": [seat for seat in place.seats if seat.person_id not in (None, request.user.pk)],
        "watchers": place.table.watchers.count(),
        "is_muted": topics.is_muted(request.user, str(table_id)),
        "group": webhook and {"service": webhook.service, "is_broken": webhook.is_broken},
        "refusal": refusal,
    }
    return render(request, "chat/settings.html", context, status=refusal.status if refusal else 200)


def _change_settings(request: PersonRequest, place: Place) -> str:
    table_id, person = place.table.pk, request.user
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
        case "disconnect":
            table_settings.remove_webhook(table_id, person)
            return _("Disconnected.")
    raise Invalid(_("That form could not be read. Reload the page and try again."))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def player(request: PersonRequest, table_id: UUID, person_id: int) -> HttpResponse:
    place, refusal = place_at(table_id, request.user.pk), None
    other = defenses.met_at(place, request.user, person_id)
    said = place.table.messages.filter(person=other, is_hidden=False)
    message = said.filter(number=number_in(request.GET, "message")).first()
    if request.method == "POST":
        try:
            messages.success(request, _defend(request, place, other, message))
            return redirect("table_player", table_id, person_id)
        except Refused as reason:
            refusal = reason
    context = {
        "table": place.table,
        "other": other,
        "line": reading.lines_of([message], place.seats)[0] if message else None,
        "is_muted": request.user.muting.filter(muted=other).exists(),
        "is_blocked": request.user.blocking.filter(blocked=other).exists(),
        "grounds": Report.Ground.choices,
        "note_limit": defenses.NOTE_LIMIT,
        "refusal": refusal,
    }
    return render(request, "chat/player.html", context, status=refusal.status if refusal else 200)


def _defend(request: PersonRequest, place: Place, other: Person, message: Message | None) -> str:
    form, person = request.POST, request.user
    match action := form.get("do"):
        case "mute" | "unmute":
            defenses.set_muted(person, other, action == "mute")
            return _("Muted.") if action == "mute" else _("Unmuted.")
        case "block" | "unblock":
            defenses.set_blocked(person, other, action == "block")
            return _("Blocked.") if action == "block" else _("Unblocked.")
        case "report":
            ground, note = form.get("ground", ""), form.get("note", "")
            defenses.report(place, person, other, message, ground, note)
            return _("Thank you. A moderator will look at it.")
    raise Invalid(_("That form could not be read. Reload the page and try again."))
