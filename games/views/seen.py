"""Where a table's page says which moves it has had on the screen."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts.throttle import Limit
from accounts.views.common import PersonRequest
from games.actions import bookmarks
from games.actions.access import get_access

REPORTS = Limit("600/minute", "table-seen")


class SeenForm(forms.Form):
    after = forms.IntegerField(min_value=0, required=False)
    """Left out by a page that was loaded in the background, and so has shown nothing."""
    until = forms.IntegerField(min_value=0)

    def is_within(self, version: int) -> bool:
        if not self.is_valid():
            return False
        return bool((self.cleaned_data["after"] or 0) <= self.cleaned_data["until"] <= version)


@require_POST
@login_required
def seen(request: PersonRequest, table_id: UUID) -> HttpResponse:
    REPORTS.hit(request.user.pk)
    access, form = get_access(table_id, request.user.pk), SeenForm(request.POST)
    if not form.is_within(access.table.version):
        return HttpResponse(status=400)
    after, until = form.cleaned_data["after"], form.cleaned_data["until"]
    if access.seat and after is None:
        bookmarks.take_back_arrival(access.seat, until)
    elif access.seat:
        bookmarks.note_watched(access.seat, after, until)
    return HttpResponse(status=204)
