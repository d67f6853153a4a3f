"""What a table's page asks for every few seconds while it has no socket."""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games.actions import presence, visits
from games.actions.access import get_access
from games.errors import NotFound
from games.sockets.frames import ClientState, FrameBuilder
from games.views import private_sheet
from notifications import outbox

POLLS = Limit("600/minute", "table-polls")


@never_cache
@require_safe
@login_required
def frame(request: PersonRequest, table_id: UUID) -> HttpResponse:
    """The frame that a socket would send, or 204 if the page has that `version` already."""
    person, asked = request.user, request.GET
    POLLS.hit(person.pk)
    access = get_access(table_id, person.pk)
    presence.note_connected(table_id, person.pk)
    outbox.note_looking(person.pk, str(table_id))
    if is_arriving := "returning" in asked:
        access = visits.visit(access)
    given = asked.get("version", "")[:12]
    version = min(int(given), access.table.version) if given.isdecimal() else None
    if version == access.table.version and "whole" not in asked and not is_arriving:
        return HttpResponse(status=204)
    language = get_language() or settings.LANGUAGE_CODE
    client = ClientState(person, language, request.headers.get(private_sheet.HEADER, ""), version)
    client.is_arriving = is_arriving
    text = FrameBuilder(access.table, access.seats).update([client], access)[client]
    if text is None:
        raise NotFound
    return HttpResponse(text, "application/json")
