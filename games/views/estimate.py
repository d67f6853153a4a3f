"""The room form's estimate of how long the game will take."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.errors import Refused
from games.actions import rooms
from games.pages import finish
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.views.forms import RoomForm
from games.words import spoken


def estimate(form: RoomForm) -> str:
    """Empty while the form describes no room."""
    if form.errors.keys() - {"name"}:
        return ""
    untouched = rooms.Room(game=form.ruleset.key, preset=form["preset"].initial)
    try:
        table = rooms.draft(form.room() if form.is_bound else untouched)
    except Refused:
        return ""
    return " ".join(map(spoken, finish.for_room(table)))


@require_POST
def as_typed(request: HttpRequest) -> HttpResponse:
    """Takes the room form, and changes nothing."""
    ruleset = RULESETS.get(request.GET.get("game", DEFAULT_GAME))
    if ruleset is None:
        raise Http404
    return HttpResponse(estimate(RoomForm(request, ruleset)), "text/plain; charset=utf-8")
