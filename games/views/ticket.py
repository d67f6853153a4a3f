"""The page that an email's link opens, and the button on a notification."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.errors import UserError
from games import table_forms
from games.actions import play, visits
from games.actions.nudges.duties import one_tap
from games.actions.ticket_grants import TicketGrant, admit
from games.models import Seat, Table
from games.pages.context import PageRequest
from games.pages.registry import GAME_PAGES
from games.pages.renderer import TableRenderer
from games.table.view import view


# The ticket is the secret, and no cookie is used.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ticket(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    grant = admit(table_id, signature)
    if request.method != "POST" and _sits_here(request, table_id, grant):
        return redirect("table", table_id)
    if grant is None:
        return render(request, "table/ticket_expired.html", {"table_id": table_id}, status=410)
    table = grant.access.table
    if request.method != "POST":
        sheet = request.GET.get("sheet")
        if sheet and sheet not in GAME_PAGES[table.game].public_sheets:
            return redirect(f"{table.get_absolute_url()}?{request.GET.urlencode()}")
        return _page(request, grant, visits.caught_up(grant.access).table)
    try:
        moves = table_forms.read_moves(table, request.POST)
        grant.require(moves)
        play.submit(table_forms.request_for(moves, table, grant.person, request.POST))
    except UserError as refusal:
        return _page(request, grant, table, refusal=refusal)
    if path := grant.next_path():
        return redirect(path)
    return _page(request, grant, Table.objects.get(pk=table_id), done=True)


@csrf_exempt
@require_POST
def tap(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    """Any answer but 200 makes the service worker open the table."""
    grant = admit(table_id, signature)
    engine = grant and grant.access.table.load_engine()
    if not (grant and engine and (action := one_tap(engine, grant.duty))):
        return HttpResponse(status=410)
    seat, version = grant.duty.seat, grant.access.table.version
    access = play.submit(
        play.MoveRequest(table_id, grant.person, [action[1]], decision=view(engine, seat).decision)
    )
    return JsonResponse(
        {"message": " ".join(TableRenderer(access.table, access.seats).news(seat, version))}
    )


def _sits_here(request: HttpRequest, table_id: UUID, grant: TicketGrant | None) -> bool:
    if grant:
        return request.user == grant.person
    return Seat.objects.filter(table_id=table_id, person_id=request.user.pk or 0).exists()


def _page(
    request: HttpRequest,
    grant: TicketGrant,
    table: Table,
    *,
    refusal: UserError | None = None,
    done: bool = False,
) -> HttpResponse:
    renderer = TableRenderer(table, grant.access.seats)
    asked = PageRequest(request.GET, request.POST, refusal=refusal)
    if done:
        regions, news = renderer.public_regions(), renderer.news(None, grant.access.table.version)
    else:
        regions, news = renderer.ticket_regions(grant, asked), None
    context = {
        "table": renderer.info,
        "seat": grant.duty.seat,
        "stylesheets": renderer.game.stylesheets,
        "stage": renderer.game.stage(regions),
        "regions": regions,
        "refusal": asked.unplaced_refusal(regions),
        "news": news,
    }
    return render(request, "table/ticket.html", context, status=refusal.status if refusal else 200)
