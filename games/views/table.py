"""The table's page, and its moves as plain form posts."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from markupsafe import Markup

from accounts.errors import UserError
from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games import table_forms
from games.actions import bookmarks, presence, visits
from games.actions.access import TableAccess, get_access
from games.errors import NotFound, Stale, go_ahead
from games.pages import chat, game_list, guide, order_plans
from games.pages.context import PageRequest, is_anothers
from games.pages.renderer import TableRenderer
from games.views import invites, lobby, private_sheet

POSTS = Limit("6000/minute", "table-posts")
_FORM_FIELDS = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="key" value="{}">'
)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def table(request: PersonRequest, table_id: UUID) -> HttpResponse:
    try:
        access = get_access(table_id, request.user.pk)
    except NotFound:
        if invite := invites.invite_for(table_id, request.user):
            return invite
        raise
    if request.method != "POST":
        if onward := private_sheet.leave_old_address(request):
            return onward
        presence.note_connected(table_id, request.user.pk)
        access = visits.visit(access) if _is_shown(request) else visits.caught_up(access)
        return _page(request, access) if access.table.started_at else lobby.page(request, access)
    try:
        POSTS.hit(request.user.pk)
        if is_anothers(request.POST, access.viewer):
            return redirect(request.path)
        if "look" in request.POST:
            return private_sheet.open_posted(request, access.viewer)
        if "preview" in request.POST and access.table.started_at:
            return _preview(request, access)
        moved = table_forms.submit(access.table, request.user, request.POST)
    except UserError as refusal:
        if not access.table.started_at:
            raise
        access = get_access(table_id, request.user.pk)
        if private_sheet.is_passed_on(request, access) and not isinstance(refusal, Stale):
            return redirect(request.path)  # The refusal may quote what was typed.
        return _page(request, access, refusal)
    if moved and access.seat:
        bookmarks.note_plain_move(access.seat, moved)
    response = redirect(request.get_full_path() if "stay" in request.POST else request.path)
    private_sheet.leave_behind(request, response)
    return response


def _is_shown(request: PersonRequest) -> bool:
    """A browser may fetch a page in case it is wanted, as while its address is being typed."""
    return request.method == "GET" and "prefetch" not in request.headers.get("Sec-Purpose", "")


def _preview(request: PersonRequest, access: TableAccess) -> HttpResponse:
    if request.POST["preview"] != "part":
        return _page(request, access)
    renderer = TableRenderer(access.table, access.seats)
    return HttpResponse(renderer.preview(access.viewer, request.POST))


def _page(
    request: PersonRequest, access: TableAccess, refusal: UserError | None = None
) -> HttpResponse:
    renderer = TableRenderer(access.table, access.seats)
    form_fields = _FORM_FIELDS.format(get_token(request), access.table.version)
    typed = QueryDict() if private_sheet.is_passed_on(request, access) else request.POST
    query = private_sheet.query_for(request)
    asked = PageRequest(query, typed, form_fields, refusal)
    regions = renderer.regions(access.viewer, asked)
    elsewhere = len(game_list.waiting_elsewhere(request.user, access.table.pk))
    context = {
        "table": renderer.info,
        "viewer": access.viewer,
        "seat_colors": renderer.seat_colors,
        "stylesheets": renderer.game.stylesheets,
        "scripts": renderer.game.scripts,
        "stage": renderer.game.stage(regions),
        "regions": regions,
        "since": renderer.since_card(access.viewer),
        "sheet_query": query.urlencode() if regions["sheet"] else "",
        "tips": guide.tips(renderer.game.guide),
        "refusal": asked.unplaced_refusal(regions),
        "plans": order_plans.first_offer(access),
        "go_ahead": go_ahead(refusal),
        "waiting_elsewhere": elsewhere,
        "waiting": elsewhere + access.table.is_kept_waiting_by(access.seat),
        "chat": chat.closed(access, request.user.pk),
    }
    return render(request, "table/table.html", context, status=refusal.status if refusal else 200)
