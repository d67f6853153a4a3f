"""The clubs' parts of other pages. See `games.slots`."""

from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.actions.access import memberships
from clubs.models import ClubGame, Entry, Season

MOST_TROPHIES = 30


def your_clubs(request: HttpRequest) -> str:
    club = OuterRef("club")
    open_tables = ClubGame.objects.filter(club=club, stage=ClubGame.Stage.OPEN).values("club")
    mine = memberships(request.user.pk).annotate(
        open_tables=Subquery(open_tables.annotate(count=Count("pk")).values("count")),
        is_signing_up=Exists(Season.objects.filter(club=club, status=Season.Status.OPEN)),
    )
    members = mine.order_by("pk") if request.user.is_authenticated else ()
    return render_to_string("clubs/_your_clubs.html", {"members": members})


def trophies(request: HttpRequest) -> str:
    won = Entry.objects.filter(member__person=request.user.pk or 0, is_champion=True)
    won = won.filter(season__club__closed_at=None).select_related("season__club", "member")
    latest = won.order_by("-season__finished_at")[:MOST_TROPHIES]
    return render_to_string("clubs/_trophies.html", {"entries": latest})


def way_back(request: HttpRequest, table_id: UUID) -> str:
    """Someone from outside the club who sits or watches there is shown nothing."""
    clubs = memberships(request.user.pk).values("club")
    games = ClubGame.objects.filter(table=table_id, club__in=clubs).select_related("club", "season")
    game = games.first()
    return render_to_string("clubs/_way_back.html", {"game": game}) if game else ""
