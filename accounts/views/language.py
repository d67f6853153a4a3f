"""The language picker, which works signed out, and for someone who cannot read the page."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import languages, sessions
from accounts.redirects import next_url


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    person = sessions.signed_in(request)
    if request.method != "POST":
        is_chosen = languages.picked_in(request) or (person and person.language_is_chosen)
        context = {"next": next_url(request, _came_from(request)), "is_chosen": is_chosen}
        return render(request, "accounts/language.html", context)
    response, code = redirect(next_url(request)), request.POST.get("language")
    cookie = settings.LANGUAGE_COOKIE_NAME
    if code == "":
        response.delete_cookie(cookie)
        request.COOKIES.pop(cookie, None)
        if person:
            languages.store(person, translation.get_language_from_request(request), is_chosen=False)
    elif code and languages.is_offered(code):
        response.set_cookie(cookie, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        if person:
            languages.store(person, code, is_chosen=True)
    return response


def _came_from(request: HttpRequest) -> str:
    """Only the path counts, and the form's own check of `next` comes after this."""
    site = f"{request.scheme}://{request.get_host()}/"
    referrer = request.headers.get("Referer", "")
    path = urlsplit(referrer).path if referrer.startswith(site) else "/"
    return "/" if path == request.path else path
