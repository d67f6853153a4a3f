"""A player's standing orders, and the way on to their next game."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.errors import UserError
from accounts.views.common import PersonRequest
from games.actions import orders
from games.actions.access import get_access
from games.pages import game_list, order_plans
from games.pages.registry import GAME_PAGES
from games.pages.table_info import TableInfo
from games.translating import spoken


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = get_access(table_id, request.user.pk)
    table, seat = access.table, access.seat
    book, form_type = table.order_book, GAME_PAGES[table.game].orders_form
    if not (book and form_type and seat and table.is_running):
        return redirect(table)
    engine = table.load_engine()
    if seat.number not in engine.still_in:
        return redirect(table)
    given, plan = orders.orders_of(book, seat), request.POST.get("plan")
    typed = request.POST if request.method == "POST" and plan is None else None
    form = form_type(typed, given, table.ruleset.view(engine.game, seat.number))
    refusal = None
    try:
        if plan is not None:
            chosen = order_plans.orders_for(plan, book, table, seat)
            orders.give(table_id, request.user, chosen, visiting=True)
        elif form.is_valid():
            orders.give(table_id, request.user, form.orders(), visiting=True)
            messages.success(request, _("Your orders are saved."))
        if plan is not None or form.is_valid():
            return redirect(table if "from_table" in request.POST else request.path)
    except UserError as reason:
        refusal = reason
    context = {
        "table": TableInfo.of(table),
        "plans": order_plans.plans(access),
        "sentences": [spoken(sentence) for sentence in book.sentences(given, table.house_rules)],
        "form": form,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 400 if form.errors else 200
    return render(request, "orders/page.html", context, status=status)


@never_cache
@require_safe
@login_required
def next_game(request: PersonRequest, table_id: UUID) -> HttpResponse:
    """Looked up on the tap, since the page that offered it may have been open for a while."""
    return redirect(game_list.most_urgent(request.user, table_id) or "home")
