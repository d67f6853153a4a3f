"""“Away until…”: one tap to go, for a usual length or to a chosen day, and one to come back."""

from datetime import date, timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import refusals
from accounts.errors import UserError
from accounts.models import Person
from accounts.views.common import PersonRequest
from games import titles
from games.actions import away
from games.errors import Invalid
from games.table.sentences import duration
from games.table.terms import LONGEST_AWAY
from games.translating import spoken

USUAL_DAYS = (3, 7, 14, LONGEST_AWAY.days)
UNCOVERED_LISTED = 10


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest) -> HttpResponse:
    person, refusal = request.user, None
    if "back" in request.POST:
        away.come_back(person)
        messages.success(request, _("Welcome back. Each game tells you what you missed."))
        return redirect("home")
    if request.method == "POST":
        try:
            day = _read_day(request.POST.get("day") or request.POST.get("until", ""))
            away.go(person, away.morning_of(day, person))
            return redirect("home")
        except UserError as reason:
            refusal = reason
    today, uncovered = timezone.localdate(timezone=person.zone), away.uncovered_tables(person)
    context = {
        "choices": _choices(person, today),
        "first_day": today + timedelta(days=1),
        "last_day": away.last_day(person),
        "typed": request.POST.get("until", ""),
        "marks": refusals.marks(refusal, "until", "until-help"),
        "beside": refusals.beside(refusal, "until"),
        "notice": refusals.notice(refusal.message if refusal and not refusal.field else ""),
        "uncovered": [
            {"id": pk, "title": titles.shown(title)}
            for pk, title in uncovered.values_list("pk", "title")[:UNCOVERED_LISTED]
        ],
        "more_uncovered": uncovered[UNCOVERED_LISTED:].count(),
        "most_days": LONGEST_AWAY.days,
    }
    return render(request, "games/away.html", context, status=refusal.status if refusal else 200)


def _choices(person: Person, today: date) -> list[tuple[str, date]]:
    """A change of the clocks can bring the last day forward."""
    lengths = [timedelta(days=days) for days in USUAL_DAYS]
    return [(spoken(duration(one)), min(today + one, away.last_day(person))) for one in lengths]


def _read_day(text: str) -> date:
    try:
        day: date = forms.DateField().clean(text.strip())
    except ValidationError as error:
        raise Invalid(_("Pick a day, or type one as year-month-day."), "until") from error
    return day
