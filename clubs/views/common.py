"""What a club's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.views.common import PersonRequest
from clubs.actions.access import member_of
from clubs.models import Member
from games.errors import Invalid

M = TypeVar("M", bound=Model)

ROWS, CARDS = 20, 5
"""On one page."""


def for_members(view: Callable[[PersonRequest, Member], HttpResponse]) -> Callable[..., Any]:
    """The view gets the reader's membership in place of the club's id."""

    @never_cache
    @login_required
    @wraps(view)
    def checked(request: PersonRequest, club_id: UUID) -> HttpResponse:
        return view(request, member_of(club_id, request.user))

    return checked


def show(
    request: HttpRequest, me: Member, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {"me": me, "club": me.club, **context}
    return render(request, f"clubs/{name}.html", context, status=status)


def page_of(request: HttpRequest, rows: QuerySet[M], size: int, key: str = "page") -> Page[M]:
    return Paginator(rows, size).get_page(request.GET.get(key))


def unreadable() -> Invalid:
    return Invalid(_("That form could not be read. Reload the page and try again."))
