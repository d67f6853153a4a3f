"""Members' games played, wins and ratings. They add up from the placings, in the results' order."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from clubs.models import Club, ClubGame, Placing, Record
from clubs.rules import rating

Records = dict[tuple[int, str], Record]
"""By member and game."""


def add(game: ClubGame, placings: Sequence[Placing]) -> None:
    """For the club's latest result. It sets each placing's `rating_change`, unsaved."""
    theirs = Record.objects.filter(member__in=[one.member_id for one in placings], game=game.game)
    records = {(record.member_id, record.game): record for record in theirs}
    _count(records, game.game, game.is_rated, placings)
    for record in records.values():
        record.save()


def rebuild(club: Club) -> int:
    """The club is locked. Gives the number of games counted."""
    games = {
        pk: (game, is_rated)
        for pk, game, is_rated in club.games.values_list("pk", "game", "is_rated")
    }
    results = Placing.objects.filter(game__club=club, game__number__isnull=False)
    placings = list(results.order_by("game__number", "seat"))
    changes_before = [placing.rating_change for placing in placings]
    records: Records = {}
    for game_id, at_table in groupby(placings, lambda placing: placing.game_id):
        _count(records, *games[game_id], list(at_table))
    Record.objects.filter(member__club=club).delete()
    Record.objects.bulk_create(records.values())
    _save_changes(
        placing
        for placing, before in zip(placings, changes_before, strict=True)
        if placing.rating_change != before
    )
    return len({placing.game_id for placing in placings})


def _count(records: Records, game: str, is_rated: bool, placings: Sequence[Placing]) -> None:
    for placing in placings:
        placing.rating_change = None
    # Signing in can leave someone with two seats, and the better one counts.
    worst_first = sorted(placings, key=lambda placing: -(placing.place or 0))
    best = {placing.member_id: placing for placing in worst_first}
    theirs = {}
    for member, placing in best.items():
        if (member, game) not in records:
            records[member, game] = Record(member_id=member, game=game)
        theirs[member] = record = records[member, game]
        record.played += 1
        record.wins += placing.won
    if is_rated:
        _rate(theirs, {member: one for member, one in best.items() if not one.stood_in})


def _rate(records: Mapping[int, Record], placings: Mapping[int, Placing]) -> None:
    skills = {member: rating.Skill(one.mu, one.sigma) for member, one in records.items()}
    places = {member: placing.place or 0 for member, placing in placings.items()}
    for member, skill in rating.after_game(skills, places).items():
        record = records[member]
        record.mu, record.sigma, record.rating = skill.mu, skill.sigma, skill.rating
        placings[member].rating_change = record.rating - skills[member].rating


def _save_changes(placings: Iterable[Placing]) -> None:
    """There are few different changes, so this takes far fewer statements than there are rows."""
    by_change: dict[int | None, list[int]] = {}
    for placing in placings:
        by_change.setdefault(placing.rating_change, []).append(placing.pk)
    for change, ids in by_change.items():
        Placing.objects.filter(pk__in=ids).update(rating_change=change)
