"""How clubs, seasons and ratings work. Its figures come from the code that applies them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.actions import membership, seasons, tables
from clubs.rules import rating, scoring
from games.rulesets.registry import DEFAULT_GAME, RULESETS


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    sizes = RULESETS[DEFAULT_GAME].seat_counts
    context = {
        "places": range(1, sizes[-1] + 1),
        "points": {size: _points_at(size) for size in sizes},
        "for_finishing": scoring.FOR_FINISHING,
        "for_beating_all": scoring.FOR_BEATING_ALL,
        "first_rating": rating.FIRST_RATING,
        "most": {
            "members": membership.MOST_MEMBERS,
            "clubs": membership.MOST_CLUBS,
            "open": tables.MOST_OPEN,
            "seasons": seasons.MOST_AT_ONCE,
            "players": seasons.MOST_PLAYERS,
        },
    }
    return render(request, "clubs/rules.html", context)


def _points_at(size: int) -> list[float]:
    places = range(size)
    return [scoring.points(places, seat, forfeited=False, stood_in=False) for seat in places]
