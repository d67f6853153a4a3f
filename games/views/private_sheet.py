"""What is private is never in an address, which histories, logs and Referer headers all keep.

An address holds only the fields in PUBLIC_FIELDS. A sheet that needs any other is asked for in a
socket's message, in a header or by a post. The session keeps a posted one under a random key.
"""

import secrets

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from games.actions.access import TableAccess
from games.pages.context import SHEET_LIMIT, read_sheet

PUBLIC_FIELDS = frozenset({"sheet", "after", "at", "id", "seat", "steps", "to", "until"})
HEADER = "X-Sheet"
SESSION_KEY = "private_sheets"
KEPT_FOR_BACK = 6
_NOT_OF_THE_SHEET = ("csrfmiddlewaretoken", "key", "look", "play")


def open_posted(request: HttpRequest, viewer: int | None) -> HttpResponse:
    """The query is the form's fields, and then the value of its `look` button."""
    query = f"by={viewer}&{_posted(request)}&{request.POST.get('look', '')}"[:SHEET_LIMIT]
    key = secrets.token_urlsafe(8)
    kept = [*request.session.get(SESSION_KEY, []), [request.path, key, query]]
    request.session[SESSION_KEY] = kept[-KEPT_FOR_BACK:]
    return redirect(f"{request.path}?private={key}")


def query_for(request: HttpRequest) -> QueryDict:
    if HEADER in request.headers:
        return read_sheet(request.headers[HEADER])
    if "sheet" in request.POST:  # A refused offer brings its own terms.
        return read_sheet(_posted(request))
    if "private" in request.GET:
        for path, key, query in request.session.get(SESSION_KEY, []):
            if (path, key) == (request.path, request.GET["private"]):
                return read_sheet(query)
    return public_part(request.GET)


def is_passed_on(request: HttpRequest, access: TableAccess) -> bool:
    """Back can send a form again, long after the device has gone to another player."""
    device, seat = access.table.device, request.POST.get("decision", "").partition("-")[0]
    return bool(device and seat and seat != str(device.seat))


def public_part(query: QueryDict) -> QueryDict:
    public = query.copy()
    for name in set(query) - PUBLIC_FIELDS:
        del public[name]
    return public


def leave_old_address(request: HttpRequest) -> HttpResponse | None:
    """No page links to a sheet with other fields, but a bookmark or a history may hold one."""
    if "sheet" in request.GET and not PUBLIC_FIELDS.issuperset(request.GET):
        return redirect(f"{request.path}?{public_part(request.GET).urlencode()}")
    return None


def leave_behind(request: HttpRequest, response: HttpResponse) -> None:
    """After a move, Back must not show the pages before it, even with no script to clear them."""
    if "stay" not in request.POST:
        request.session.pop(SESSION_KEY, None)
    # Chromium keeps a no-store page for Back until a cookie changes.
    response.set_cookie("moved", secrets.token_hex(4), max_age=600, httponly=True, samesite="Lax")


def _posted(request: HttpRequest) -> str:
    fields = request.POST.copy()
    for name in _NOT_OF_THE_SHEET:
        fields.pop(name, None)
    return fields.urlencode()
