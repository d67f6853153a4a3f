"""Asks a guest how to reach them, as a lobby does, when their game begins without one."""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Person
from accounts.views.common import PersonRequest
from games.actions.access import get_access
from games.models import Table
from games.pages.table_info import SeatInfo, TableInfo
from notifications.reachability import unreachable


def send_on(table: Table, person: Person) -> HttpResponse:
    """For someone who has just sat down."""
    return redirect("seated", table.pk) if _would_miss_turns(table, person) else redirect(table)


@never_cache
@require_safe
@login_required
def page(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access = get_access(table_id, request.user.pk)
    if access.seat is None or not _would_miss_turns(access.table, request.user):
        return redirect(access.table)
    context = {
        "table": TableInfo.of(access.table),
        "my_seat": SeatInfo.of(access.seat),
        "mail_is_printed": settings.EMAIL_IS_PRINTED,
    }
    return render(request, "games/seated.html", context)


def _would_miss_turns(table: Table, person: Person) -> bool:
    is_over_days = table.is_running and not table.is_live
    return is_over_days and person.is_guest and bool(unreachable([person]))
