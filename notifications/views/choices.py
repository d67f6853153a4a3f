"""The settings page, the history, and the page behind an email's unsubscribe link."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.redirects import next_url
from accounts.throttle import Limit, Throttled
from accounts.views.common import PersonRequest
from notifications import history, preferences, reachability, trouble
from notifications.models import CHOSEN_KINDS, Channel

TESTS = Limit("10/hour", "test nudges")
NOTICES_A_PAGE = 30


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def nudge_settings(request: PersonRequest) -> HttpResponse:
    person = request.user
    if request.method == "POST":
        preferences.choose(person, request.POST.getlist("push"), request.POST.getlist("mail"))
        messages.success(request, _("Saved."))
        return redirect("nudge_settings")
    wants = reachability.preferences_of(person).wants
    context = {
        "kinds": [
            (kind, wants(kind, Channel.PUSH), wants(kind, Channel.MAIL)) for kind in CHOSEN_KINDS
        ],
        "devices": reachability.working_devices().filter(person=person).order_by("pk"),
        "mail_is_printed": settings.EMAIL_IS_PRINTED,
        "mail_bounces": reachability.mail_bounces(person),
        "notices": history.of(person)[:3],
    }
    return render(request, "notifications/settings.html", context)


@never_cache
@login_required
@require_safe
def nudge_history(request: PersonRequest) -> HttpResponse:
    page = Paginator(history.of(request.user), NOTICES_A_PAGE).get_page(request.GET.get("page"))
    context = {"notices": page, "days": history.KEPT_FOR.days}
    return render(request, "notifications/history.html", context)


@login_required
@require_POST
def send_test(request: PersonRequest) -> HttpResponse:
    person = request.user
    if not (person.email or reachability.working_devices().filter(person=person).exists()):
        messages.error(request, _("First turn on notifications, or confirm an email address."))
        return redirect("nudge_settings")
    try:
        TESTS.hit(person.pk)
    except Throttled as refusal:
        messages.error(request, refusal.message)
    else:
        preferences.send_test(person)
        messages.success(request, _("A test is on its way. “Lately”, below, says how it went."))
    return redirect("nudge_settings")


@login_required
@require_POST
def dismiss_trouble(request: PersonRequest) -> HttpResponse:
    trouble.clear(request.user, *Channel)
    return redirect(next_url(request))


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Mail providers POST here with no cookie, and take no redirect. Scanners only GET."""
    person = preferences.owner_of(token)
    is_done = request.method == "POST"
    if person and is_done:
        preferences.unsubscribe(person)
    context = {"is_known": bool(person), "is_done": is_done}
    return render(request, "notifications/unsubscribe.html", context, status=200 if person else 404)
