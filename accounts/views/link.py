"""Opening a private or rescue link. Previews and scanners fetch links, so only a POST signs in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import lifecycle, links, sessions


@never_cache
def open_link(request: HttpRequest, token: str, rescue: bool) -> HttpResponse:
    response = _respond(request, token, rescue)
    # With no-referrer, a browser would post `Origin: null` and fail the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    response["X-Robots-Tag"] = "noindex"
    return response


def _respond(request: HttpRequest, token: str, rescue: bool) -> HttpResponse:
    person = links.owner(token, rescue=rescue)
    # An installed app may start here each time, long after the link has done its job.
    if "app" in request.GET and (person is None or sessions.signed_in(request)):
        return redirect("/")
    if person is None:
        return _invalid_link(request, rescue)
    person.refuse_if_barred()
    current = sessions.signed_in(request)
    if current == person:
        return redirect("/")
    if request.method != "POST":
        return render(request, "accounts/link.html", {"person": person, "current": current})
    if rescue and not links.redeem_rescue(person):
        return _invalid_link(request, rescue)
    if current and current.is_guest and "bring_seats" in request.POST:
        lifecycle.take_seats(current, person, with_coins=True)
    sessions.start(request, person, by_link=True)
    return redirect("/")


def _invalid_link(request: HttpRequest, rescue: bool) -> HttpResponse:
    return render(request, "accounts/link_dead.html", {"rescue": rescue}, status=404)
