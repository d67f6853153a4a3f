"""What members and organizers do to a season. `rounds` has what it does by itself."""

from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.throttle import Limit
from clubs.actions import news, rounds, standings, tables, timers
from clubs.actions.access import as_member, in_season
from clubs.models import NAME_LIMIT, SEASON_TITLE, Entry, Member, Season
from games.actions import rooms
from games.actions.chat.writing import typed
from games.errors import Illegal, Invalid
from games.table import codec

MOST_PLAYERS = 200
MOST_ROUNDS = 30
MOST_DAYS = 60
MOST_AT_ONCE = 10
NEW_SEASONS = Limit("30/hour", "new-seasons")


@dataclass(frozen=True, kw_only=True)
class Plan:
    room: rooms.Room
    """Its title is the season's name."""
    rounds: int = 5
    days_between: int = 7
    table_size: int = 4
    final: bool = False
    starts_in_days: int | None = None
    """With none, an organizer starts it."""
    organizer_plays: bool = False


def create(club_id: UUID, organizer: Person, plan: Plan) -> Season:
    with as_member(club_id, organizer, organizer=True) as member:
        club, room = member.club, replace(tables.rated(plan.room), start_at_players=None)
        _check(plan, rooms.draft(room).ruleset.seat_counts)
        if club.seasons.exclude(status=Season.Status.FINISHED).count() >= MOST_AT_ONCE:
            message = _("This club has %(count)d seasons under way. Let one finish first.")
            raise Illegal(message % {"count": MOST_AT_ONCE})
        NEW_SEASONS.hit(organizer.pk)
        season = Season(
            club=club,
            name=room.title or SEASON_TITLE.format(number=club.seasons.count() + 1),
            options=codec.encode(replace(room, title="")),
            rounds=plan.rounds,
            days_between=plan.days_between,
            table_size=plan.table_size,
            has_final=plan.final,
        )
        if plan.starts_in_days:
            timers.start(season, timedelta(days=plan.starts_in_days), room.weekend_zone)
        season.save()
        if plan.organizer_plays:
            season.entries.create(member=member)
        news.season_opened(season, member)
    return season


@dataclass(frozen=True, kw_only=True)
class Changes:
    """Whatever is None stays as it is."""

    title: str | None = None
    rounds: int | None = None
    days_between: int | None = None
    table_size: int | None = None
    final: bool | None = None
    starts_in_days: int | None = None
    """With 0, an organizer starts it."""


def change(season_id: UUID, organizer: Person, changes: Changes) -> None:
    """A round that has begun keeps its tables and its deadline."""
    with in_season(season_id, organizer, organizer=True) as (season, _member):
        if changes.title is not None:
            season.name = _read_name(changes.title)
        _replan(season, changes)
        if changes.starts_in_days is not None:
            _move_start(season, changes.starts_in_days)
        rounds.advance(season)


def _read_name(text: str) -> str:
    if name := typed(text, NAME_LIMIT, "title"):
        return name
    raise Invalid(_("Give the season a name."), "title")


def _replan(season: Season, changes: Changes) -> None:
    seat_counts = rooms.draft(season.room).ruleset.seat_counts
    _check(replace(changes, starts_in_days=changes.starts_in_days or None), seat_counts)
    asked = {
        "rounds": changes.rounds,
        "days_between": changes.days_between,
        "table_size": changes.table_size,
        "has_final": changes.final,
    }
    new = {key: value for key, value in asked.items() if value not in (None, getattr(season, key))}
    if new and not season.can_be_replanned:
        raise Illegal(_("This season has no round left to change."))
    vars(season).update(new)
    if "rounds" in new and season.rounds < season.round:
        raise Invalid(_("Round %(number)d has already begun.") % {"number": season.round}, "rounds")
    if season.round and season.has_rounds_to_come and season.deadline is None:
        # The days of what was to be the last round are up.
        timers.start(season, timedelta(0))


def _move_start(season: Season, days: int) -> None:
    _require_unstarted(season)
    if days:
        timers.start(season, timedelta(days=days), season.room.weekend_zone)
    else:
        timers.stop(season)


def _check(plan: Plan | Changes, seat_counts: range) -> None:
    limits = {
        "rounds": (1, MOST_ROUNDS, _("A season has %(least)d to %(most)d rounds.")),
        "days_between": (1, MOST_DAYS, _("Rounds are %(least)d to %(most)d days apart.")),
        "starts_in_days": (1, MOST_DAYS, _("A season starts in %(least)d to %(most)d days.")),
        "table_size": (seat_counts[0], seat_counts[-1], _("A table seats %(least)d to %(most)d.")),
    }
    for field, (least, most, message) in limits.items():
        if (value := getattr(plan, field)) is not None and not least <= value <= most:
            raise Invalid(message % {"least": least, "most": most}, field)


def sign_up(season_id: UUID, person: Person) -> None:
    """Someone who withdrew comes back with their points."""
    with in_season(season_id, person) as (season, member):
        entry = season.entries.filter(member=member).first()
        if entry and not entry.has_withdrawn:
            return
        if not season.has_rounds_to_come:
            raise Illegal(_("The last round has begun, so it is too late to sign up."))
        if season.entries.filter(has_withdrawn=False).count() >= MOST_PLAYERS:
            message = _("This season is full: it has %(count)d players.")
            raise Illegal(message % {"count": MOST_PLAYERS})
        season.entries.update_or_create(member=member, defaults={"has_withdrawn": False})
        if season.round:
            standings.update(season)


def withdraw(season_id: UUID, person: Person) -> None:
    """From the rounds to come. A game that they are playing goes on, and counts."""
    with in_season(season_id, person) as (season, member):
        entry = _entry(season, member)
        if season.status == Season.Status.OPEN:
            entry.delete()
        else:
            entry.has_withdrawn, entry.sits_out = True, None
            entry.save(update_fields=["has_withdrawn", "sits_out"])


def sit_out(season_id: UUID, person: Person, sits_out: bool, number: int | None = None) -> None:
    """The next round. With its `number`, a tap that comes too late skips no later one."""
    with in_season(season_id, person) as (season, member):
        entry = _entry(season, member)
        if number not in (None, season.round + 1):
            raise Illegal(_("That round has already begun."))
        if not (season.has_rounds_to_come or season.has_final_to_come):
            raise Illegal(_("There is no round left to sit out."))
        entry.sits_out = season.round + 1 if sits_out else None
        entry.save(update_fields=["sits_out"])


def _entry(season: Season, member: Member) -> Entry:
    _require_unfinished(season)
    if entry := season.entries.filter(member=member, has_withdrawn=False).first():
        return entry
    raise Illegal(_("You are not signed up for this season."))


def start(season_id: UUID, organizer: Person) -> None:
    with in_season(season_id, organizer, organizer=True) as (season, _member):
        _require_unstarted(season)
        if not rounds.can_start(season):
            raise Illegal(_("It takes at least two to play. Wait for more to sign up."))
        rounds.begin_next(season)
        season.save()


def stop(season_id: UUID, organizer: Person) -> bool:
    """The round that is being played is the last. One that never began is deleted: gives True."""
    with in_season(season_id, organizer, organizer=True) as (season, _member):
        _require_unfinished(season)
        if season.status == Season.Status.OPEN:
            news.withdraw_season(season)
            season.delete()
            return True
        if season.can_be_replanned:
            season.rounds, season.has_final = season.round, False
            rounds.advance(season)
        return False


def _require_unstarted(season: Season) -> None:
    if season.status != Season.Status.OPEN:
        raise Illegal(_("This season has already started."))


def _require_unfinished(season: Season) -> None:
    if season.status == Season.Status.FINISHED:
        raise Illegal(_("This season is over."))
