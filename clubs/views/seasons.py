"""Planning and changing a season, and its page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.errors import UserError
from accounts.views.common import PersonRequest
from clubs import reading
from clubs.actions import seasons
from clubs.actions.access import require_organizer, season_for
from clubs.models import ClubGame, Entry, Member, Season
from clubs.views import cards
from clubs.views.common import CARDS, ROWS, for_members, page_of, show, unreadable
from clubs.views.forms import SeasonChangesForm, SeasonForm
from games.actions import rooms
from games.amounts import number_in
from games.errors import Illegal
from games.pages.summary import describe
from games.pages.table_info import TableInfo
from games.views.estimate import estimate
from games.views.forms import game_asked_for


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def new(request: PersonRequest, me: Member) -> HttpResponse:
    require_organizer(me)
    form, status = SeasonForm(request, game_asked_for(request)), 200
    if form.is_valid():
        try:
            return redirect(seasons.create(me.club_id, request.user, form.plan()))
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    return show(request, me, "new_season", {"form": form, "estimate": estimate(form)}, status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: PersonRequest, season_id: UUID) -> HttpResponse:
    season, me = season_for(season_id, request.user)
    require_organizer(me)
    form, status = SeasonChangesForm(request, season), 200
    if form.is_valid():
        try:
            seasons.change(season.pk, request.user, form.changes())
            return redirect(season)
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    return show(request, me, "edit_season", {"season": season, "form": form}, status)


@require_safe
@for_members
def listed(request: PersonRequest, me: Member) -> HttpResponse:
    won = Entry.objects.filter(is_champion=True).select_related("member__person")
    rows = reading.seasons(me.club).prefetch_related(Prefetch("entries", won, "champions"))
    return show(request, me, "seasons", {"page": page_of(request, rows, ROWS)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def page(request: PersonRequest, season_id: UUID) -> HttpResponse:
    season, me = season_for(season_id, request.user)
    if request.method == "POST":
        try:
            return redirect(me.club if _act(request, season) else season)
        except Illegal as refusal:
            messages.error(request, refusal.message)
            return redirect(season)
    standings = page_of(request, reading.standings(season), ROWS)
    entry = reading.standings(season).filter(member=me).first()
    playing = season.games.filter(stage=ClubGame.Stage.PLAYING, placings__member=me)
    table = TableInfo.of(rooms.draft(season.room))
    context = {
        "season": season,
        "table": table,
        "summary": describe(table),
        "standings": standings,
        "entry": entry,
        "is_signed_up": entry and not entry.has_withdrawn,
        "is_on_another_page": entry and entry not in standings,
        "next_round": season.round + 1,
        "champions": season.finished_at and reading.standings(season).filter(is_champion=True),
        "my_games": playing.order_by("pk").values("table", "round", "deadline"),
        **_round(request, season, me),
    }
    return show(request, me, "season", context)


def _round(request: PersonRequest, season: Season, me: Member) -> dict[str, Any]:
    number = min(number_in(request.GET, "round") or season.round, season.round)
    games = page_of(request, season.games.filter(round=number).order_by("pk"), CARDS, "tables")
    return {
        "round": number,
        "tables": games,
        "cards": cards.cards(games, me),
    }


def _act(request: PersonRequest, season: Season) -> bool:
    """Says whether the season is gone."""
    person = request.user
    match action := request.POST.get("do"):
        case "sign_up":
            seasons.sign_up(season.pk, person)
        case "withdraw":
            seasons.withdraw(season.pk, person)
        case "sit_out" | "play":
            number = number_in(request.POST, "round")
            seasons.sit_out(season.pk, person, action == "sit_out", number)
        case "start":
            seasons.start(season.pk, person)
        case "stop":
            return seasons.stop(season.pk, person)
        case _:
            raise unreadable()
    return False
