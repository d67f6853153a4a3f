"""The room form's estimate of how long the game will take."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.errors import UserError
from games.actions import rooms
from games.pages import finish
from games.pages.table_info import TableInfo
from games.translating import spoken
from games.views.forms import RoomForm, game_asked_for


def estimate(form: RoomForm) -> str:
    """Empty while the form describes no room."""
    if form.errors.keys() - {"name"}:
        return ""
    untouched = rooms.Room(game=form.ruleset.key, preset=form["preset"].initial)
    try:
        table = rooms.draft(form.room() if form.is_bound else untouched)
    except UserError:
        return ""
    return " ".join(map(spoken, finish.for_room(TableInfo.of(table))))


@require_POST
def as_typed(request: HttpRequest) -> HttpResponse:
    """Takes the room form, and changes nothing."""
    ruleset = game_asked_for(request)
    return HttpResponse(estimate(RoomForm(request, ruleset)), "text/plain; charset=utf-8")
