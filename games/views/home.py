from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Person
from games.pages import game_list
from games.pages.game_list import ShownCard

CURRENT_GAMES, PAST_GAMES = 30, 10


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = request.user
    if not isinstance(person, Person):
        return render(request, "games/landing.html", {"other_games": game_list.other_games()})
    current = game_list.cards(game_list.current(person), person)
    waiting = sorted((card for card in current if card.state.is_awaited), key=game_list.urgency)
    idle = [card for card in current if not card.state.is_awaited]
    in_order = waiting + sorted(idle, key=lambda card: card.is_out)
    shown = Paginator(in_order, CURRENT_GAMES).get_page(request.GET.get("current"))
    past = Paginator(game_list.past(person), PAST_GAMES).get_page(request.GET.get("page"))
    finished = game_list.cards(past.object_list, person)
    context = {
        "all_waiting": len(waiting),
        "waiting": [ShownCard.of(card) for card in shown if card.state.is_awaited],
        "others": [
            ShownCard.of(card) for card in shown if not (card.state.is_awaited or card.is_out)
        ],
        "without_you": [ShownCard.of(card) for card in shown if card.is_out],
        "current_page": _numbers(shown),
        "past": [ShownCard.of(card) for card in finished],
        "page": _numbers(past),
        "other_games": game_list.other_games(),
        "may_be_nudged": not all(card.table.is_local or card.is_out for card in current),
    }
    return render(request, "games/home.html", context)


def _numbers(page: Page[Any]) -> Page[int]:
    """The same page with nothing on it but numbers, for the links to its neighbors."""
    return Paginator(range(page.paginator.count), page.paginator.per_page).page(page.number)
