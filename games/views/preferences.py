"""Sound and motion, which the browser keeps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.pages import rendering


@require_safe
def preferences(request: HttpRequest) -> HttpResponse:
    return render(request, "games/preferences.html", {"switches": rendering.render("preferences")})
