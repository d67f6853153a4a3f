import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import languages, sessions
from accounts.errors import Barred, Gone, UserError
from accounts.models import Person
from accounts.redirects import next_url
from accounts.throttle import Throttled
from accounts.zones import browser_zone

logger = logging.getLogger(__name__)


class PersonMiddleware:
    """Renews the sign-in, sets the reader's zone and language, guards the admin, shows refusals."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = browser_zone(request)
        # The API's programs get English unless they ask, whatever the site or their owner reads.
        is_a_page = not request.path.startswith("/api/")
        if is_a_page:
            translation.activate(languages.of_page(request, None))
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            if person := sessions.signed_in(request):
                sessions.keep_up(request, person)
                zone = person.time_zone
                if is_a_page:
                    translation.activate(languages.of_page(request, person))
            elif request.path != reverse("sign_out"):
                try:
                    sessions.refuse_if_barred(request)
                except Barred as barred:
                    return _refusal(request, barred)
        with timezone.override(zone):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """The admin has no sign-in of its own, and opens only to a moderator's ordinary one."""
        match = request.resolver_match
        if match is None or "admin" not in match.app_names:
            return None
        translation.activate("en")  # The admin is not translated.
        is_login = match.url_name == "login"
        wanted = next_url(request, reverse("admin:index")) if is_login else request.get_full_path()
        person = sessions.signed_in(request)
        if person is None or (person.is_staff and person.came_by_link):
            return redirect_to_login(wanted)
        if not person.is_moderator:
            return _refusal(request, UserError(_("Only moderators can open this page.")))
        return redirect(wanted) if is_login else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if _needed_a_deleted_row(error):
            logger.warning("A request needed a row that had just been deleted: %r", error)
            error = Gone()
        return _refusal(request, error) if isinstance(error, UserError) else None


def _needed_a_deleted_row(error: Exception) -> bool:
    """Any write can lose a race with a deletion, and only the database can tell that it has."""
    cause = error.__cause__
    return (
        isinstance(error, Person.DoesNotExist)
        or getattr(cause, "sqlstate", "") == "23503"  # PostgreSQL's foreign_key_violation.
        or getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
    )


def _refusal(request: HttpRequest, refusal: UserError) -> HttpResponse:
    response: HttpResponse
    if request.headers.get("Authorization", "").lower().startswith("bearer "):
        response = JsonResponse({"error": refusal.code, "message": refusal.message})
    else:
        template = "429.html" if isinstance(refusal, Throttled) else "accounts/refused.html"
        context = {"message": refusal.message, "is_barred": isinstance(refusal, Barred)}
        response = render(request, template, context)
    response.status_code = refusal.status
    if isinstance(refusal, Throttled):
        response["Retry-After"] = refusal.retry_after
    return response
