"""A season's standings and its trophy, which add up from its placings."""

from dataclasses import asdict

from clubs.models import Entry, Member, Placing, Season
from clubs.rules import scoring


def update(season: Season) -> None:
    """The club is locked."""
    entries = list(season.entries.all())
    placings = Placing.objects.filter(game__season=season, place__isnull=False)
    rows = placings.values_list("member", "game__round", "game", "points", "won", "place")
    scores, final_places = [], {}
    for member, number, game, points, won, place in rows.order_by("-place"):
        if number == season.final_round:
            final_places[member] = place or 0
        else:
            scores.append(scoring.Score(member, number or 0, game, points, won))
    totals = scoring.standings([entry.member_id for entry in entries], scores, final_places)
    changed = []
    for entry in entries:
        figures = asdict(totals[entry.member_id])
        if any(getattr(entry, name) != value for name, value in figures.items()):
            vars(entry).update(figures)
            changed.append(entry)
    # One result can move every row, and an upsert is many times quicker than `bulk_update`.
    fields = list(asdict(scoring.SeasonTotal()))
    Entry.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def award_trophy(season: Season) -> list[Member]:
    """To the best of those who are still in the season, if they scored at all."""
    still_in = season.entries.filter(has_withdrawn=False).select_related("member__person")
    contenders = [entry for entry in still_in if entry.points]
    champions = [entry for entry in contenders if entry.place == contenders[0].place]
    Entry.objects.filter(pk__in=[entry.pk for entry in champions]).update(is_champion=True)
    return [entry.member for entry in champions]
