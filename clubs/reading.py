"""The lists that pages, the API and downloads share. A slice of one costs the same at any size."""

from django.db.models import F, QuerySet

from clubs.models import Club, ClubGame, Entry, Member, Record, Season


def members(club: Club) -> QuerySet[Member]:
    return club.members.active().select_related("person").order_by("-is_organizer", "pk")


def records(club: Club) -> QuerySet[Record]:
    """Best first within each game."""
    theirs = Record.objects.filter(member__club=club, member__status=Member.Status.ACTIVE)
    best_first = F("rating").desc(nulls_last=True), "-wins", "played", "member"
    return theirs.select_related("member__person").order_by("-game", *best_first)


def standings(season: Season) -> QuerySet[Entry]:
    return season.entries.select_related("member__person")


def seasons(club: Club) -> QuerySet[Season]:
    """Those under way, and then the latest to finish."""
    return club.seasons.order_by(F("finished_at").desc(nulls_first=True), "-created_at")


def games(club: Club, stage: ClubGame.Stage) -> QuerySet[ClubGame]:
    return club.games.filter(stage=stage).select_related("season").order_by("-pk")


def results(club: Club, before: int = 0) -> QuerySet[ClubGame]:
    """The latest first, from before a result's number."""
    earlier = club.games.filter(number__lt=before or club.last_result + 1)
    return earlier.select_related("season").order_by("-number")
