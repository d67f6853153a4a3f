"""Giving a seat away by a link, and taking one."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.errors import UserError
from accounts.qr import qr_svg
from accounts.views.common import PersonRequest
from games.actions import seat_links
from games.actions.access import get_access
from games.errors import Illegal, NotFound
from games.pages import newcomer
from games.pages.recap.past import PastContexts
from games.pages.summary import describe
from games.pages.table_info import SeatInfo, TableInfo
from games.table.facts import Parting
from games.table.view import view
from games.views import seated
from games.views.forms import SeatForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def give(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = get_access(table_id, request.user.pk)
    if request.method == "POST":
        try:
            if "withdraw" in request.POST:
                seat_links.withdraw(table_id, request.user)
                messages.success(request, _("That link no longer works. The seat stays yours."))
                return redirect(access.table)
            seat_links.make(table_id, request.user)
        except Illegal as refusal:
            messages.error(request, refusal.message)
            return redirect(access.table)
        return redirect(request.path)
    table, seat = access.table, access.seat
    if seat is None or not table.is_running:
        return redirect(table)
    engine = table.load_engine()
    own = seat_links.own(engine, seat)
    links = seat_links.to_hand_out(access) if "offered" in request.GET else [own] if own else []
    if not links:
        return redirect(table)
    info = TableInfo.of(table)
    context = {
        "table": info,
        "summary": describe(info),
        "until": seat.link_until if links == [own] else None,
        "has_stand_in": seat.number in view(engine, None).stand_ins,
        "links": [(SeatInfo.of(link.seat), link.url, qr_svg(link.url)) for link in links],
    }
    return render(request, "games/give_seat.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def take(request: HttpRequest, seat_code: str) -> HttpResponse:
    """Previews and scanners fetch links, so only a POST takes the seat."""
    code = seat_links.code_in(seat_code) or ""
    if seat_links.has_taken(code, request.user.pk):
        return redirect("give_seat", seat_links.table_of(code).pk)
    if table := seat_links.table_if_sat_at(code, request.user.pk):
        messages.info(request, _("That link is for someone who has not sat at this table."))
        return redirect(table)
    try:
        response = _entry_page(request, code)
    except NotFound as refusal:
        response = render(request, "games/seat_gone.html", {"why": refusal.message}, status=410)
    # With no-referrer, a browser would post `Origin: null` and fail the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    response["X-Robots-Tag"] = "noindex"
    return response


def _entry_page(request: HttpRequest, code: str) -> HttpResponse:
    link, seats = seat_links.look_up(code)
    seat_links.require_newcomer(link, seats, request.user.pk)
    guests.note_invite(request)
    may_enter = request.user.is_authenticated or settings.GUESTS_ALLOWED
    form, status, namesake = SeatForm(request), 200, None
    if may_enter and form.is_valid() and not (namesake := form.namesake(seats)):
        try:
            person = form.person()
            return seated.send_on(seat_links.take(code, person), person)
        except NotFound:
            raise
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    table = link.seat.table
    public = PastContexts(table, seats).context(table.load_engine())
    context = {
        "table": public.table,
        "summary": describe(public.table),
        "seat": public.seats[link.seat.number],
        "is_given": link.why is Parting.GIVEN,
        "scoreboard": newcomer.scoreboard(public),
        "form": form,
        "namesake": namesake,
        "may_enter": may_enter,
    }
    return render(request, "games/take_seat.html", context, status=status)
