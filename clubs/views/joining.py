"""The ways into a club: founding it, and its invite link."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.errors import UserError
from accounts.throttle import client_ip
from clubs.actions import membership
from clubs.actions.access import club_by_code, memberships
from clubs.views.forms import ClubForm
from games.actions import rooms
from games.views.forms import SeatForm


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if not guests.may_host(request):
        return redirect_to_login(request.get_full_path())
    form, status = ClubForm(request), 200
    if form.is_valid():
        try:
            rooms.count_for_caller(client_ip(request))
            return redirect(membership.found(form.person(), form.cleaned_data["title"]).club)
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    return render(request, "clubs/new_club.html", {"form": form}, status=status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest, code: str) -> HttpResponse:
    club = club_by_code(code, client_ip(request))
    if memberships(request.user.pk).filter(club=club).exists():
        return redirect(club)
    membership.require_welcome(club, request.user.pk)
    guests.note_invite(request)
    may_enter = request.user.is_authenticated or settings.GUESTS_ALLOWED
    form, status = SeatForm(request), 200
    if may_enter and form.is_valid():
        try:
            return redirect(membership.join(club, form.person()).club)
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    context = {
        "name": club.name,
        "member_count": club.members.active().count(),
        "form": form,
        "may_enter": may_enter,
    }
    return render(request, "clubs/invite.html", context, status=status)
