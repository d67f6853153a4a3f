from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.errors import UserError
from accounts.throttle import client_ip
from games.actions import rooms
from games.views.estimate import estimate
from games.views.forms import RoomForm, game_asked_for


@require_http_methods(["GET", "HEAD", "POST"])
def new_room(request: HttpRequest) -> HttpResponse:
    if not guests.may_host(request):
        return redirect_to_login(request.get_full_path())
    ruleset = game_asked_for(request)
    form, status = RoomForm(request, ruleset), 200
    if form.is_valid():
        try:
            room = form.room()
            rooms.draft(room)  # A refused room should not leave a guest behind.
            rooms.count_for_caller(client_ip(request))
            return redirect(rooms.open_room(form.person(), room, **form.seat))
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    context = {"form": form, "estimate": estimate(form)}
    return render(request, "games/new_room.html", context, status=status)
