from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.errors import Refused
from games.actions import local
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.views.local_forms import SharedForm, SoloForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest, *, shared: bool) -> HttpResponse:
    if not guests.may_host(request):
        return redirect_to_login(request.get_full_path())
    ruleset = RULESETS.get(request.GET.get("game", DEFAULT_GAME))
    if ruleset is None:
        raise Http404
    form, status = (SharedForm if shared else SoloForm)(request, ruleset), 200
    if form.is_valid():
        try:
            room, company = form.room(), form.company()
            local.draft(room, company)  # A refused game should not leave a guest behind.
            return redirect(local.start(form.person(), room, company, nonce=form.seat["nonce"]))
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    context = {"form": form, "shared": shared}
    return render(request, "games/new_local.html", context, status=status)
