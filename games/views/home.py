from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Person
from games.pages import game_list

PAST_GAMES = 10


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = request.user
    if not isinstance(person, Person):
        return render(request, "games/landing.html", {"other_games": game_list.other_games()})
    current = game_list.cards(game_list.current(person), person)
    past = Paginator(game_list.past(person), PAST_GAMES).get_page(request.GET.get("page"))
    context = {
        "waiting": sorted((card for card in current if card.awaited), key=game_list.urgency),
        "others": [card for card in current if not card.awaited],
        "past": game_list.cards(past.object_list, person),
        "page": past,
        "other_games": game_list.other_games(),
        "may_be_nudged": not all(card.table.is_local for card in current),
    }
    return render(request, "games/home.html", context)
