"""The settings page, the history, and the page behind an email's unsubscribe link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import languages
from accounts.redirects import next_url
from accounts.throttle import Limit, Throttled
from accounts.views.common import PersonRequest
from notifications import history, preferences, reachability, trouble
from notifications.channels import registry
from notifications.channels.mail import Mail
from notifications.models import CHOSEN_KINDS, Kind, Preferences

TESTS = Limit("10/hour", "test nudges")
NOTICES_A_PAGE = 30


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def nudge_settings(request: PersonRequest) -> HttpResponse:
    person = request.user
    columns = registry.choosable()
    if request.method == "POST":
        preferences.choose(person, {each.key: request.POST.getlist(each.key) for each in columns})
        messages.success(request, _("Saved."))
        return redirect("nudge_settings")
    chosen = Preferences.of(person)
    wants = chosen.wants
    rows = [(kind, [(each, wants(kind, each.key)) for each in columns]) for kind in CHOSEN_KINDS]
    channels = registry.channels().values()
    context: dict[str, object] = {"channels": channels, "columns": columns, "rows": rows}
    context["switched_off"] = [each.key for each in columns if not chosen.uses(each.key)]
    context["no_turns"] = [each.key for each in columns if not wants(Kind.TURN, each.key)]
    context["is_unreachable"] = bool(reachability.unreachable([person]))
    context["notices"] = history.of(person)[:3]
    for channel in channels:
        context |= channel.page_context(person)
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
    if not reachability.can_be_tested(person):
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
    trouble.clear(request.user, *registry.channels())
    return redirect(next_url(request))


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Mail providers POST with no cookie and follow no redirect. A scanner's GET does nothing."""
    person = preferences.owner_of(token)
    languages.follow_link(request, person)
    is_done = request.method == "POST"
    if person and is_done:
        preferences.unsubscribe(person, Mail.key)
    elif person:
        is_done = not Preferences.of(person).uses(Mail.key)
    context = {"is_known": bool(person), "is_done": is_done}
    return render(request, "notifications/unsubscribe.html", context, status=200 if person else 404)
