"""A club's tables: posting an open one, sitting and watching, and what their deadlines do."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.throttle import Limit
from clubs.actions import news, results, timers
from clubs.actions.access import as_member, blocked_with, member_at, memberships
from clubs.models import Club, ClubGame, Member, Season
from games.actions import lobby, rooms
from games.actions.cpus import seating
from games.actions.hooks import TableHooks
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.errors import Illegal
from games.models import Seat, Table
from games.rulesets.cpu.levels import Level
from games.table import interventions
from games.table.state import Status

MOST_OPEN = 20
USUAL_PLAYERS = 4
LONGEST_WAIT_MINUTES = 7 * 24 * 60
POSTS = Limit("20/hour", "open-tables")


def rated(room: rooms.Room) -> rooms.Room:
    """Nobody can hand a friend the game, or their seat."""
    return replace(room, fair_trades=True, seat_links=False)


def post(
    club_id: UUID,
    person: Person,
    room: rooms.Room,
    *,
    is_rated: bool = True,
    cpus_after: timedelta | None = None,
    **seat: str,
) -> Table:
    """It starts at the room's `start_at_players`, or after `cpus_after` with CPUs to make that."""
    with as_member(club_id, person) as member:
        if room.start_at_players is None:
            room = replace(room, start_at_players=USUAL_PLAYERS)
        if member.club.games.filter(stage=ClubGame.Stage.OPEN).count() >= MOST_OPEN:
            message = _("This club has %(count)d open tables already. Sit down at one of those.")
            raise Illegal(message % {"count": MOST_OPEN})
        POSTS.hit(person.pk)
        table = rooms.open_room(person, rated(room) if is_rated else room, **seat)
        game = _new_game(member.club, table, is_rated)
        if cpus_after:
            timers.start(game, cpus_after)
            _keep_open_for_cpus(game, table)
        game.save()
        news.table_posted(game, table, member)
    return table


def _keep_open_for_cpus(game: ClubGame, table: Table) -> None:
    """A server's lobbies may last less than the wait."""
    if game.deadline and game.deadline >= table.lobby_until:
        with lock_table(table.pk) as locked:
            locked.table.lobby_until += game.deadline - table.created_at


def start_in_season(season: Season, members: Sequence[Member], title: str) -> None:
    """The members are in playing order."""
    people = [member.person for member in members if member.person]
    table, seats = rooms.start_with(people, replace(season.room, title=title))
    game = _new_game(season.club, table, is_rated=True)
    game.season, game.round, game.stage = season, season.round, ClubGame.Stage.PLAYING
    game.is_final = season.round == season.final_round
    timers.start_for_table(game, season)
    game.save()
    results.seat_members(game, seats)


def _new_game(club: Club, table: Table, is_rated: bool) -> ClubGame:
    counts = is_rated and table.clock_speed == 1 and not table.is_local
    return ClubGame(club=club, table_id=table.pk, game=table.game, is_rated=counts)


def sit(table_id: UUID, person: Person, *, nonce: str = "") -> Table:
    member = member_at(table_id, person)
    if Seat.objects.filter(table=table_id, person__in=blocked_with(member)).exists():
        raise Illegal(_("You cannot join this room."))
    return lobby.join(table_id, person, nonce=nonce)


def watch(table_id: UUID, person: Person) -> Table:
    member_at(table_id, person)
    return lobby.watch(table_id, person)


def meet_deadline(game_id: int) -> None:
    due = ClubGame.objects.filter(pk=game_id, deadline__lte=timezone.now())
    if (table_id := due.values_list("table", flat=True).first()) is None:
        return
    with lock_table(table_id) as locked:
        if (game := due.select_for_update().first()) is None:
            return
        if timers.catch_up(game):
            game.deadline = None
            if locked.table.status == Status.LOBBY:
                _fill_with_cpus(locked)
            elif game.stage == ClubGame.Stage.PLAYING and not locked.engine.over:
                interventions.end_for_time(locked.engine)
        game.wake_at = locked.now
        game.save()


def _fill_with_cpus(locked: LockedTable) -> None:
    table, seats = locked.table, locked.seats
    while len(seats) < (table.start_at_players or table.ruleset.seat_counts[0]):
        seats.append(seating.new_seat(table, seats, "", Level.NORMAL))
        seats[-1].save()
    locked.start_by_itself()


def _stage_changed(table: Table) -> None:
    """The row is what makes sure of it. Following it on commit only spares a wait for the sweep."""
    games = ClubGame.objects.filter(table=table.pk)
    if game_id := games.values_list("pk", flat=True).first():
        games.update(wake_at=timezone.now())
        transaction.on_commit(lambda: results.follow(game_id), robust=True)


def _rematch_opened(table: Table, again: Table) -> None:
    """A member's rematch belongs to the club too, though not to a season."""
    still_in = memberships(again.host_id).values("club")
    if game := ClubGame.objects.filter(table=table.pk, club__in=still_in).first():
        _new_game(game.club, again, game.is_rated).save()


TABLE_HOOKS = TableHooks(stage_changed=_stage_changed, rematch_opened=_rematch_opened)
