"""The rules page. A demo's whole game is in its address, so nothing is stored."""

import secrets

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from markupsafe import Markup

from games.amounts import number_in
from games.pages.rent_party.rules.book import book
from games.pages.rent_party.rules.demos import DEMOS
from games.pages.rent_party.spaces import TILES
from games.translating import printed, printed_in


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    playing = request.GET.get("demo")
    demos = {
        key: _played(request, key) if key == playing else fresh(_new_seed()).render()
        for key, fresh in DEMOS.items()
    }
    context = {"book": book(demos), "other_names": _other_names()}
    return render(request, "rent_party/rules.html", context)


def _other_names() -> list[tuple[str, str]]:
    """For the search."""
    offered = dict(settings.LANGUAGES)
    names = dict.fromkeys(name for tile in TILES for name in (tile.space.name, tile.space.set))
    others = {name: printed_in(offered, name).values() for name in names if name}
    return [(printed(name), " ".join(found)) for name, found in others.items() if found]


@require_safe
def demo(request: HttpRequest) -> HttpResponse:
    """One demo alone, for a page that updates in place."""
    if (key := request.GET.get("demo", "")) not in DEMOS:
        raise Http404
    return HttpResponse(_played(request, key))


def _played(request: HttpRequest, key: str) -> Markup:
    is_under_way = request.GET.get("steps")
    played = DEMOS[key](number_in(request.GET, "seed") if is_under_way else _new_seed())
    return played.render(request.GET, played.replay(request.GET))


def _new_seed() -> int:
    return secrets.randbelow(10**6)
