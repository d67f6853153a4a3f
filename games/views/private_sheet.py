"""On a shared device, a sheet that tells a secret is asked for by a post, never by an address.

The session keeps the last one for the seat that asked, and the address has only a random key.
"""

import secrets

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from games.actions.access import TableAccess

SESSION_KEY = "private_sheet"
_NOT_OF_THE_SHEET = ("csrfmiddlewaretoken", "key", "look")


def open_posted(request: HttpRequest, access: TableAccess) -> HttpResponse:
    """A button has the sheet's query in `look`. A draft's form is the query itself."""
    fields = request.POST.copy()
    for name in _NOT_OF_THE_SHEET:
        fields.pop(name, None)
    key, query = secrets.token_urlsafe(8), request.POST["look"] or fields.urlencode()
    request.session[SESSION_KEY] = {"for": _reader(access, key), "query": query}
    return redirect(f"{request.path}?private={key}")


def query_for(request: HttpRequest, access: TableAccess) -> QueryDict:
    if not access.table.is_shared:
        return request.GET
    if "private" not in request.GET:
        return QueryDict() if _tells_a_secret(request.GET) else request.GET
    kept = request.session.get(SESSION_KEY)
    is_theirs = kept and kept["for"] == _reader(access, request.GET["private"])
    return QueryDict(kept["query"] if kept and is_theirs else "")


def leave_behind(request: HttpRequest, response: HttpResponse) -> None:
    """After a move, Back must not show the pages before it, even with no script to clear them."""
    if "stay" not in request.POST:
        request.session.pop(SESSION_KEY, None)
    # Chromium keeps a no-store page for Back until a cookie changes.
    response.set_cookie("moved", secrets.token_hex(4), max_age=600, httponly=True, samesite="Lax")


def _reader(access: TableAccess, key: str) -> list[object]:
    return [str(access.table.pk), access.viewer, key]


def _tells_a_secret(query: QueryDict) -> bool:
    """No page links to such an address, but a browser's history may hold an old one."""
    return query.get("sheet") in ("draft", "review", "card") and bool(set(query) - {"sheet", "to"})
