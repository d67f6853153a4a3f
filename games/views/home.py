from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Person
from games.pages import game_list
from games.pages.game_cards import cards

PAST_GAMES = 10


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = request.user
    if not isinstance(person, Person):
        return render(request, "games/landing.html", {"other_games": game_list.other_games()})
    current = game_list.listed(game_list.current(person), person)
    pages = Paginator(game_list.in_order(current), game_list.PAGE)
    page = pages.get_page(request.GET.get("current"))
    games = game_list.in_order(game_list.caught_up(list(page), person))
    shown = list(zip(games, cards(games, person), strict=True))
    past = Paginator(game_list.past(person), PAST_GAMES).get_page(request.GET.get("page"))
    finished = game_list.listed(past.object_list, person)
    ended = list(zip(finished, cards(finished, person), strict=True))
    context = {
        "all_waiting": sum(game.state.is_awaited for game in current),
        "waiting": [card for _game, card in shown if card.awaited],
        "others": [card for game, card in shown if not (card.awaited or game.is_out)],
        "without_you": [card for game, card in shown if game.is_out],
        "current_page": game_list.page_numbers(page),
        "missed": [card for game, card in ended if game.ended_while_away],
        "past": [card for game, card in ended if not game.ended_while_away],
        "page": game_list.page_numbers(past),
        "other_games": game_list.other_games(),
        "may_be_nudged": not all(game.table.is_local or game.is_out for game in current),
    }
    return render(request, "games/home.html", context)
