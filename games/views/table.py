"""The table's page, and its moves as plain form posts."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from markupsafe import Markup

from accounts.errors import Refused
from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games.actions import play, presence
from games.actions.access import Place, place_at
from games.pages import chat, guide, onward, posting
from games.pages.moment import Moment
from games.pages.scene import Visit
from games.views import lobby
from games.words import Stale

POSTS = Limit("6000/minute", "table-posts")
_FORM_FIELDS = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="key" value="{}">'
)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def table(request: PersonRequest, table_id: UUID) -> HttpResponse:
    place = place_at(table_id, request.user.pk)
    if request.method != "POST":
        presence.note_connected(table_id, request.user.pk)
        place = play.visit(place)
        return _page(request, place) if place.table.started_at else lobby.page(request, place)
    try:
        POSTS.hit(request.user.pk)
        posting.post(place.table, request.user, request.POST)
    except Refused as refusal:
        if not place.table.started_at:
            raise
        return _page(request, place_at(table_id, request.user.pk), refusal)
    return redirect(request.get_full_path() if "stay" in request.POST else request.path)


def _page(request: PersonRequest, place: Place, refusal: Refused | None = None) -> HttpResponse:
    moment = Moment(place.table, place.seats)
    form_fields = _FORM_FIELDS.format(get_token(request), place.table.version)
    # Back can send a refused form again, long after the device has been passed on.
    typed = QueryDict() if place.table.is_shared and isinstance(refusal, Stale) else request.POST
    regions = moment.regions(place.viewer, Visit(request.GET, typed, form_fields))
    elsewhere = onward.waiting_elsewhere(request.user, place.table.pk).count()
    context = {
        "table": place.table,
        "viewer": place.viewer,
        "stylesheets": moment.game.stylesheets,
        "stage": moment.game.stage(regions),
        "regions": regions,
        "tips": guide.tips(moment.game.guide),
        "refusal": refusal,
        "plans": onward.first_offer(place),
        "waiting_elsewhere": elsewhere,
        "waiting": elsewhere + place.table.is_kept_waiting_by(place.seat),
        "chat": chat.closed(place, request.user.pk),
    }
    return render(request, "table/table.html", context, status=refusal.status if refusal else 200)
