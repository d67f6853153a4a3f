"""Refusals whose cause may be how the server was set up. Each says what to change."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _wrong_address(f"{request.scheme}://{request.headers.get('Host', '')}", 400)
    return HttpResponse(render_to_string("400.html"), status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    is_ours = origin in (settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    # The browser vouches that the form was on this site, so a proxy has hidden the address.
    is_from_this_site = request.headers.get("Sec-Fetch-Site") == "same-origin"
    if is_from_this_site and not is_ours and origin.startswith("http"):
        return _wrong_address(origin, 403)
    context = {"origin_is_hidden": origin == "null", "origin_is_other": origin and not is_ours}
    return HttpResponse(render_to_string("403_csrf.html", context), status=403)


def _wrong_address(used: str, status: int) -> HttpResponse:
    context = {"used": used, "public": settings.PUBLIC_URL_IS_GIVEN and settings.PUBLIC_URL}
    return HttpResponse(render_to_string("wrong_address.html", context), status=status)
