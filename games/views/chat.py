"""The chat's own page, its form, and what a page fetches when it has no socket."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.errors import UserError
from accounts.once import made_something
from accounts.views.common import PersonRequest
from games.actions.access import get_access
from games.actions.chat import writing
from games.amounts import number_in
from games.pages import chat
from games.pages.table_info import TableInfo


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access, refusal = get_access(table_id, request.user.pk), None
    if request.method == "POST":
        by_script = request.get_preferred_type(["text/html", "application/json"]) != "text/html"
        reaction = request.POST.get("reaction", "")
        try:
            writing.say(access, text=request.POST.get("text", ""), reaction=reaction)
        except UserError as reason:
            reason.field = "text" if access.seat and not reaction else ""
            if by_script:
                return JsonResponse({"refusal": reason.message}, status=reason.status)
            refusal = reason
        else:
            if by_script:
                return made_something(JsonResponse({}))
            return redirect(f"{request.path}#chat-text")
    before = number_in(request.GET, "before")
    context = {
        "table": TableInfo.of(access.table),
        "chat": chat.opened(access, request.user.pk, before or None),
        "is_earlier": bool(before),
        "chat_refusal": refusal,
    }
    return render(request, "chat/page.html", context, status=refusal.status if refusal else 200)


@never_cache
@require_safe
def news(request: PersonRequest, table_id: UUID) -> HttpResponse:
    access, is_open = get_access(table_id, request.user.pk), "open" in request.GET
    shown = (chat.opened if is_open else chat.closed)(access, request.user.pk)
    parts = ["count", "ruling", "lines" if is_open else "bubble"]
    return JsonResponse(
        {part: render_to_string(f"chat/_{part}.html", {"chat": shown}) for part in parts}
    )
