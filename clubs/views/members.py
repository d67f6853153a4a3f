"""Who is in a club, and what its organizers can do about that."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from accounts.qr import qr_svg
from accounts.views.common import PersonRequest
from clubs import reading
from clubs.actions import membership
from clubs.actions.membership import Change
from clubs.models import Member
from clubs.views.common import ROWS, for_members, page_of, show, unreadable
from games.amounts import number_in
from games.errors import Illegal

_DONE = {
    Change.REMOVE: gettext_lazy("%(name)s is no longer in the club."),
    Change.READMIT: gettext_lazy("%(name)s can join again with the invite link."),
    Change.PROMOTE: gettext_lazy("%(name)s is now an organizer."),
    Change.DEMOTE: gettext_lazy("%(name)s is no longer an organizer."),
}


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def page(request: PersonRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        _change(request, me)
        return redirect(request.get_full_path())
    removed = me.club.members.filter(status=Member.Status.REMOVED).select_related("person")
    context = {
        "page": page_of(request, reading.members(me.club), ROWS),
        "removed": me.is_organizer and page_of(request, removed.order_by("-pk"), ROWS, "removed"),
        "qr": qr_svg(me.club.invite_url),
    }
    return show(request, me, "members", context)


def _change(request: PersonRequest, me: Member) -> None:
    """A button's name is the change, and its value the member."""
    change = next((change for change in Change if change in request.POST), None)
    if change is None:
        raise unreadable()
    try:
        whom = membership.change(me.club_id, request.user, number_in(request.POST, change), change)
        messages.success(request, _DONE[change] % {"name": whom.name})
    except Illegal as refusal:
        messages.error(request, refusal.message)
