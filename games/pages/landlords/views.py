"""Landlords' rules, and the game on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.pages.landlords.guide import paper_game, rulebook


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "landlords/rules.html", {"book": rulebook()})


@require_safe
def paper(request: HttpRequest) -> HttpResponse:
    return render(request, "landlords/paper.html", {"sheets": paper_game()})
