"""What a season does by itself. Each step is one transaction under its club's lock."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Block
from clubs.actions import news, standings, tables, timers
from clubs.actions.access import lock_club
from clubs.models import FINAL_TITLE, ROUND_TITLE, ClubGame, Entry, Member, Placing, Season
from clubs.rules import seating

WAIT_FOR_PLAYERS = timedelta(days=1)


@transaction.atomic
def wake(season_id: UUID) -> None:
    """If another worker has its club, that one or the next sweep does what is due."""
    seasons = Season.objects.filter(pk=season_id)
    club_id = seasons.values_list("club", flat=True).first()
    club = lock_club(club_id, skip_locked=True) if club_id else None
    if club is None or (season := seasons.first()) is None:
        return
    season.club = club
    if club.closed_at:
        seasons.update(wake_at=None)
    else:
        advance(season)


def advance(season: Season) -> None:
    is_due = timers.catch_up(season)
    if season.status == Season.Status.OPEN:
        if is_due and can_start(season):
            begin_next(season)
        elif is_due:
            timers.start(season, WAIT_FOR_PLAYERS, season.room.weekend_zone)
    elif season.status == Season.Status.RUNNING:
        _run(season, is_due)
    season.save()


def _run(season: Season, is_due: bool) -> None:
    playing = season.games.filter(stage=ClubGame.Stage.PLAYING)
    if is_due:
        timers.stop(season)
        for game in playing.filter(round=season.round):
            news.overrunning(game)
    if season.has_rounds_to_come:
        if is_due:
            begin_next(season)
    elif playing.exists():
        return
    elif not (season.has_final_to_come and len(_finalists(season)) > 1):
        _finish(season)
    elif season.deadline is None:
        begin_next(season)


def can_start(season: Season) -> bool:
    return season.entries.count() > 1


def begin_next(season: Season) -> None:
    """Seats the next round or the final, and starts its tables. The caller saves the season."""
    timers.start_for_round(season)
    seated = _seat_round(season) if season.has_rounds_to_come else [_finalists(season)]
    season.status, season.round = Season.Status.RUNNING, season.round + 1
    for number, members in enumerate(seated, 1):
        tables.start_in_season(season, members, _title(season, number))
    if seated:
        news.round_began(season, len(seated))


def _title(season: Season, table: int) -> str:
    """A spectator from outside sees it, so it names neither the club nor the season."""
    if season.round == season.final_round:
        return FINAL_TITLE
    return ROUND_TITLE.format(round=season.round, table=table)


def _available(season: Season) -> list[Entry]:
    """For the next round, best first."""
    entries = season.entries.filter(has_withdrawn=False).exclude(sits_out=season.round + 1)
    round_ends = timers.end_of_a_round_from_now(season)
    return [
        entry
        for entry in entries.select_related("member__person")
        if (person := entry.member.person) and not person.is_barred
        if not person.back_at(round_ends)
    ]


def _seat_round(season: Season) -> list[list[Member]]:
    members = {entry.member_id: entry.member for entry in _available(season)}
    seed = f"{season.pk}:{season.round}"
    blocked = _blocked_pairs(list(members.values()))
    seated = seating.seat_round(members, season.table_size, _earlier(season), blocked, seed)
    return [[members[pk] for pk in table] for table in seated]


def _earlier(season: Season) -> list[seating.Round]:
    rounds: dict[int | None, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    placings = Placing.objects.filter(game__season=season)
    for number, game, member in placings.values_list("game__round", "game", "member"):
        rounds[number][game].append(member)
    return [list(games.values()) for games in rounds.values()]


def _blocked_pairs(members: Sequence[Member]) -> list[tuple[int, int]]:
    ids = {member.person_id: member.pk for member in members}
    blocks = Block.objects.filter(blocker__in=ids, blocked__in=ids)
    return [(ids[one], ids[other]) for one, other in blocks.values_list("blocker", "blocked")]


def _finalists(season: Season) -> list[Member]:
    """The leader takes the first seat."""
    return [entry.member for entry in _available(season) if entry.points][: season.table_size]


def _finish(season: Season) -> None:
    season.status, season.finished_at = Season.Status.FINISHED, timezone.now()
    timers.stop(season)
    news.season_over(season, standings.award_trophy(season))
