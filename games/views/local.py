from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.errors import UserError
from accounts.throttle import client_ip
from games.actions import local, rooms
from games.views.forms import game_asked_for
from games.views.local_forms import SharedForm, SoloForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest, *, shared: bool) -> HttpResponse:
    if not guests.may_host(request):
        return redirect_to_login(request.get_full_path())
    ruleset = game_asked_for(request)
    form, status = (SharedForm if shared else SoloForm)(request, ruleset), 200
    if form.is_valid():
        try:
            room, lineup = form.room(), form.lineup()
            local.draft(room, lineup)  # A refused game should not leave a guest behind.
            rooms.count_for_caller(client_ip(request))
            return redirect(local.start(form.person(), room, lineup, nonce=form.seat["nonce"]))
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    context = {"form": form, "shared": shared}
    return render(request, "games/new_local.html", context, status=status)
