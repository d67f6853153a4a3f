"""The page that an email's link opens, and the button on a notification."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.errors import Refused
from games.actions import play
from games.actions.admission import Admission, admit
from games.actions.nudges.duties import one_tap
from games.models import Seat, Table
from games.pages import posting
from games.pages.moment import Moment
from games.pages.registry import GAME_PAGES
from games.pages.scene import Visit
from games.table.view import view


# The ticket is the secret, and no cookie is used.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ticket(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    admission = admit(table_id, signature)
    if request.method != "POST" and _sits_here(request, table_id, admission):
        return redirect("table", table_id)
    if admission is None:
        return render(request, "table/ticket_expired.html", {"table_id": table_id}, status=410)
    table = admission.place.table
    if request.method != "POST":
        sheet = request.GET.get("sheet")
        if sheet and sheet not in GAME_PAGES[table.game].public_sheets:
            return redirect(f"{table.get_absolute_url()}?{request.GET.urlencode()}")
        return _page(request, admission, play.caught_up(admission.place).table)
    try:
        moves = posting.read_moves(table, request.POST)
        admission.require(moves)
        posting.play_moves(table, admission.person, moves, request.POST)
    except Refused as refusal:
        return _page(request, admission, table, refusal=refusal)
    if path := admission.next_path():
        return redirect(path)
    return _page(request, admission, Table.objects.get(pk=table_id), done=True)


@csrf_exempt
@require_POST
def tap(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    """Any answer but 200 makes the service worker open the table."""
    admission = admit(table_id, signature)
    desk = admission and admission.place.table.open_desk()
    if not (admission and desk and (action := one_tap(desk, admission.duty))):
        return HttpResponse(status=410)
    seat, version = admission.duty.seat, admission.place.table.version
    place = play.make_move(
        table_id, admission.person, action[1], decision=view(desk, seat).decision
    )
    return JsonResponse({"message": " ".join(Moment(place.table, place.seats).news(seat, version))})


def _sits_here(request: HttpRequest, table_id: UUID, admission: Admission | None) -> bool:
    if admission:
        return request.user == admission.person
    return Seat.objects.filter(table_id=table_id, person_id=request.user.pk or 0).exists()


def _page(
    request: HttpRequest,
    admission: Admission,
    table: Table,
    *,
    refusal: Refused | None = None,
    done: bool = False,
) -> HttpResponse:
    moment = Moment(table, admission.place.seats)
    if done:
        regions, news = moment.public_regions(), moment.news(None, admission.place.table.version)
    else:
        regions, news = moment.ticket_regions(admission, Visit(request.GET, request.POST)), None
    context = {
        "table": table,
        "seat": admission.place.seat,
        "stylesheets": moment.game.stylesheets,
        "stage": moment.game.stage(regions),
        "regions": regions,
        "refusal": refusal,
        "news": news,
    }
    return render(request, "table/ticket.html", context, status=refusal.status if refusal else 200)
