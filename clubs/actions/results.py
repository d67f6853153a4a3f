"""Brings a club into line with one of its tables: its start, its result, or the result undone."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from clubs.actions import news, records, standings, timers
from clubs.actions.access import lock_club
from clubs.models import ClubGame, Placing, Season
from clubs.rules import scoring
from games.actions.results import places as final_places
from games.models import Seat, Table
from games.models.seat import Outcome
from games.models.sql import seats_at
from games.table import stand_ins
from games.table.state import Status

Stage = ClubGame.Stage
_STAGES = {Status.LOBBY: Stage.OPEN, Status.CLOSED: Stage.CLOSED, Status.FINISHED: Stage.OVER}


@transaction.atomic
def follow(game_id: int) -> None:
    """Safe to repeat. If the club is busy it does nothing, and the sweep comes back to it."""
    games = ClubGame.objects.filter(pk=game_id)
    club_id = games.values_list("club", flat=True).first()
    club = lock_club(club_id, skip_locked=True) if club_id else None
    # A table that is changing stage holds this row, so the table is read after it.
    if club is None or (game := games.select_for_update().first()) is None:
        return
    game.club, table = club, Table.objects.get(pk=game.table_id)
    stage = _STAGES.get(Status(table.status), Stage.PLAYING)
    counted_version = table.version if stage is Stage.OVER else None
    if (stage, counted_version) != (game.stage, game.counted_version):
        _change_stage(game, table, stage)
        game.stage, game.counted_version = stage, counted_version
    timers.catch_up(game)
    game.save()


def _change_stage(game: ClubGame, table: Table, stage: Stage) -> None:
    was_counted, seats = game.number is not None, seats_at(table)
    news.withdraw_game(game)
    timers.stop(game)
    if was_counted:
        _undo(game)
    if table.started_at:
        placings = seat_members(game, seats)
        if stage is Stage.OVER:
            _count(game, table, seats, placings)
    if season := game.season:
        if stage is Stage.PLAYING and not game.club.closed_at:
            timers.start_for_table(game, season)
        if was_counted and season.status == Season.Status.FINISHED:
            season.status, season.finished_at = Season.Status.RUNNING, None
            season.entries.update(is_champion=False)
            news.withdraw_season(season)
        standings.update(season)
        season.wake_at = timezone.now()
        season.save()


def seat_members(game: ClubGame, seats: Sequence[Seat]) -> list[Placing]:
    """A placing for each seat that a member holds. One whose account has gone keeps theirs.

    A season's seats stay with the members whom it seated.
    """
    people = [seat.person_id for seat in seats if seat.person_id]
    members = dict(game.club.members.filter(person__in=people).values_list("person", "pk"))
    before = dict(game.placings.values_list("seat", "member"))
    now = {seat.number: members.get(seat.person_id, 0) for seat in seats if seat.person_id}
    holders = now | before if game.season_id else before | now
    game.placings.all().delete()
    return Placing.objects.bulk_create(
        Placing(game=game, seat=seat, member_id=member)
        for seat, member in holders.items()
        if member
    )


def _count(game: ClubGame, table: Table, seats: Sequence[Seat], placings: list[Placing]) -> None:
    engine, club = table.load_engine(), game.club
    places = final_places(seats, engine)
    for one in placings:
        one.place, one.won = places[one.seat], seats[one.seat].outcome == Outcome.WON
        one.forfeited = seats[one.seat].outcome == Outcome.FORFEITED
        one.stood_in = stand_ins.mostly_played(engine, one.seat)
        if game.scores_points:
            one.points = scoring.points(
                places, one.seat, forfeited=one.forfeited, stood_in=one.stood_in
            )
    records.add(game, placings)
    figures = ["place", "won", "forfeited", "stood_in", "points", "rating_change"]
    Placing.objects.bulk_update(placings, figures)
    game.number = club.last_result = club.last_result + 1
    club.save(update_fields=["last_result"])
    news.game_over(game, table, [seat for seat in seats if seat.outcome == Outcome.WON])


def _undo(game: ClubGame) -> None:
    """Every later rating was built on it."""
    game.number = None
    game.save(update_fields=["number"])
    records.rebuild(game.club)
