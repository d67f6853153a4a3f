"""The replay, for those at the table and for those with a shared link."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games.actions.access import TableAccess, get_access
from games.actions.rebuild import BrokenLog
from games.amounts import read_amount
from games.errors import Illegal
from games.pages.context import PageRequest
from games.pages.recap import replay
from games.pages.registry import GAME_PAGES
from games.pages.table_info import seat_colors
from games.views import private_sheet

# Dragging the slider asks for one step at a time, and so for a few dozen a second at most.
STEPS = Limit("3000/minute", "replay-steps")


def own_access(request: PersonRequest, table_id: UUID) -> TableAccess:
    """Pass-and-play is looked back on as the public saw it, whoever has the device."""
    access = get_access(table_id, request.user.pk)
    return TableAccess(access.table, access.seats, None) if access.table.is_shared else access


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def at_table(request: PersonRequest, table_id: UUID, move: int = 1) -> HttpResponse:
    STEPS.hit(request.user.pk)
    access = own_access(request, table_id)
    if request.method == "POST":
        return private_sheet.open_posted(request, access.viewer)
    return page(request, access, move, reverse("table", args=[table_id]))


def page(request: HttpRequest, access: TableAccess, move: int, home: str) -> HttpResponse:
    """A replay's address is that of its `home`, and then replay/MOVE/."""
    table, base = access.table, f"{home}replay/"
    if not table.started_at:
        raise Illegal(_("The game has not started yet."))
    wanted = read_amount(request.GET["move"]) if "move" in request.GET else move
    nearest = min(max(wanted, 1), table.version)
    if request.path != f"{base}{nearest}/":
        return redirect(f"{base}{nearest}/")
    if onward := private_sheet.leave_old_address(request):
        return onward
    query = private_sheet.query_for(request)
    try:
        regions = replay.regions(access, move, PageRequest(query))
    except BrokenLog as fault:
        raise Illegal(_("This game’s log is damaged, so it cannot be replayed here.")) from fault
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse({"regions": regions, "last": table.version})
    game = GAME_PAGES[table.game]
    context = {
        "home": home,
        "base": base,
        "move": move,
        "previous": max(move - 1, 1),
        "next": min(move + 1, table.version),
        "last": table.version,
        "viewer": access.viewer,
        "seat_colors": seat_colors(access.seats),
        "stylesheets": game.stylesheets,
        "stage": game.stage(regions),
        "regions": regions,
        "sheet_query": query.urlencode() if regions["sheet"] else "",
    }
    return render(request, "recap/replay.html", context)
