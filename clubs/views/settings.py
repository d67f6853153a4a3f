"""A club's settings: its nudges, its name, link and channel, and the way out."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.errors import UserError
from accounts.views.common import PersonRequest
from clubs.actions import club_settings, membership
from clubs.models import NAME_LIMIT, Member
from clubs.views.common import for_members, show, unreadable
from notifications import topics


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def page(request: PersonRequest, me: Member) -> HttpResponse:
    club, refusal = me.club, None
    if request.method == "POST":
        try:
            messages.success(request, _change(request, me))
            return redirect("home" if request.POST["do"] == "leave" else request.path)
        except UserError as reason:
            refusal = reason
    context = {
        "is_muted": topics.is_muted(request.user, club.topic),
        "group": topics.group_of(club.topic),
        "name": request.POST.get("name", club.name),
        "name_limit": NAME_LIMIT,
        "is_last": not club.members.active().exclude(pk=me.pk).exists(),
        "refusal": refusal,
    }
    return show(request, me, "settings", context, refusal.status if refusal else 200)


def _change(request: PersonRequest, me: Member) -> str:
    club, person = me.club, request.user
    match request.POST.get("do"):
        case "mute":
            topics.set_muted(person, club.topic, True)
            return _("This club will not nudge you. Your games still will.")
        case "unmute":
            topics.set_muted(person, club.topic, False)
            return _("This club will nudge you again.")
        case "rename":
            club_settings.rename(club.pk, person, request.POST.get("name", ""))
            return _("The club has its new name.")
        case "new_link":
            club_settings.replace_invite(club.pk, person)
            return _("The club has a new invite link, and the old one no longer works.")
        case "connect":
            club_settings.connect_channel(club.pk, person, request.POST.get("webhook", ""))
            return _("Connected. The channel will hear the club’s news.")
        case "language":
            club_settings.set_language(club.pk, person, request.POST.get("language", ""))
            return _("Saved.")
        case "disconnect":
            club_settings.disconnect_channel(club.pk, person)
            return _("Disconnected.")
        case "leave":
            membership.leave(club.pk, person)
            return _("You have left %(club)s.") % {"club": club.name}
    raise unreadable()
