"""The page that an email's link opens, and the button on a notification."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from markupsafe import Markup

from accounts import formats, languages
from accounts.errors import UserError
from games import table_forms
from games.actions import bookmarks, play, visits
from games.actions.access import TableAccess
from games.actions.nudges.duties import one_tap
from games.actions.ticket_grants import TicketGrant, admit, admit_answered
from games.errors import go_ahead
from games.models import Seat
from games.pages.context import PageRequest
from games.pages.registry import GAME_PAGES
from games.pages.renderer import TableRenderer
from games.pages.sheets import public_sheets
from games.table.view import view
from games.views import old_ticket
from games.views.private_sheet import public_part

_FORM_FIELDS = Markup('<input type="hidden" name="shown" value="{}">')


# The ticket is the secret, and no cookie is used.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ticket(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    grant = admit(table_id, signature)
    if request.method != "POST" and _belongs_at_table(
        request, table_id, grant.access if grant else None
    ):
        return _to_table(request, table_id)
    if "look" in request.POST:  # A private sheet needs a sign-in.
        return redirect("table", table_id)
    if grant is None:
        return old_ticket.page(request, table_id, signature)
    languages.follow_link(request, grant.person)
    table, seat = grant.access.table, grant.access.seats[grant.duty.seat]
    if request.POST.get("preview") == "part":
        renderer = TableRenderer(table, grant.access.seats)
        return HttpResponse(renderer.preview(seat.number, request.POST))
    if request.method != "POST" or "preview" in request.POST:
        return _decision_page(request, grant)
    try:
        moves = table_forms.read_moves(table, request.POST)
        grant.require(moves)
        moved = play.submit(table_forms.request_for(moves, table, grant.person, request.POST))
    except UserError as refusal:
        return _decision_page(request, grant, refusal)
    bookmarks.note_move_by_link(seat, moved, min(_version_shown(request), table.version))
    return redirect(grant.next_path() or grant.answered_path())


@never_cache
@require_safe
def answered(request: HttpRequest, table_id: UUID, signature: str, move: int) -> HttpResponse:
    """It has an address of its own, because a ticket's stops working once it is used."""
    access = admit_answered(table_id, signature, move)
    if _belongs_at_table(request, table_id, access):
        return _to_table(request, table_id)
    if not (access and access.seat):
        return old_ticket.page(request, table_id, signature)
    languages.follow_link(request, access.seat.person)
    renderer, seat = TableRenderer(visits.caught_up(access).table, access.seats), access.seat.number
    asked = PageRequest(request.GET)
    return _page(request, renderer, seat, asked, renderer.answered_regions(seat, move, asked))


@csrf_exempt
@require_POST
def tap(request: HttpRequest, table_id: UUID, signature: str) -> HttpResponse:
    """Any answer but 200 makes the service worker open the table."""
    grant = admit(table_id, signature)
    engine = grant and grant.access.table.load_engine()
    if not (grant and engine and (action := one_tap(engine, grant.duty))):
        return HttpResponse(status=410)
    languages.follow_link(request, grant.person)
    seat, version = grant.duty.seat, grant.access.table.version
    access = play.submit(
        play.MoveRequest(table_id, grant.person, [action[1]], decision=view(engine, seat).decision)
    )
    news = " ".join(TableRenderer(access.table, access.seats).news(seat, version))
    return JsonResponse({"message": formats.without_soft_hyphens(news)})


def _belongs_at_table(request: HttpRequest, table_id: UUID, access: TableAccess | None) -> bool:
    """The player is signed in here, or has asked for a sheet that this link cannot show."""
    sheet = request.GET.get("sheet")
    if not (access and access.seat):
        seats = Seat.objects.filter(table_id=table_id, person_id=request.user.pk or 0)
        return bool(sheet) or seats.exists()
    needs_sign_in = sheet and sheet not in public_sheets(GAME_PAGES[access.table.game])
    return bool(needs_sign_in) or request.user == access.seat.person


def _to_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    return redirect(reverse("table", args=[table_id], query=public_part(request.GET)))


def _version_shown(request: HttpRequest) -> int:
    with suppress(ValueError):
        return max(0, int(request.POST.get("shown", "")))
    return 0


def _decision_page(
    request: HttpRequest, grant: TicketGrant, refusal: UserError | None = None
) -> HttpResponse:
    table = visits.caught_up(grant.access).table
    renderer = TableRenderer(table, grant.access.seats)
    asked = PageRequest(request.GET, request.POST, _FORM_FIELDS.format(table.version), refusal)
    return _page(request, renderer, grant.duty.seat, asked, renderer.ticket_regions(grant, asked))


def _page(
    request: HttpRequest,
    renderer: TableRenderer,
    seat: int,
    asked: PageRequest,
    regions: dict[str, Markup],
) -> HttpResponse:
    context = {
        "table": renderer.info,
        "seat": seat,
        "go_ahead": go_ahead(asked.refusal),
        "seat_colors": renderer.seat_colors,
        "stylesheets": renderer.game.stylesheets,
        "scripts": renderer.game.scripts,
        "stage": renderer.game.stage(regions),
        "regions": regions,
        "refusal": asked.unplaced_refusal(regions),
    }
    status = asked.refusal.status if asked.refusal else 200
    return render(request, "table/ticket.html", context, status=status)
