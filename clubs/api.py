"""The calls for clubs and seasons. Each reads the input, calls an action and shows the result."""

from collections import defaultdict
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from msgspec.structs import asdict

from accounts.throttle import client_ip
from clubs import reading, shapes
from clubs.actions import club_settings, membership, seasons, tables
from clubs.actions.access import club_by_code, less_blocked, member_of, memberships, season_for
from clubs.models import ClubGame, Member, Placing
from games.actions import rooms
from games.api.calls import room_from, show_table
from games.api.routing import Call, route
from games.api.shapes import View

RESULTS_PAGE = 50
SEASONS_LISTED = 50


# Clubs


@route("GET", "clubs", gives=shapes.Clubs)
def list_clubs(call: Call) -> shapes.Clubs:
    """Your clubs."""
    mine = memberships(call.person.pk).order_by("pk")
    return shapes.Clubs([shapes.ClubSummary.of(member) for member in mine])


@route("POST", "clubs", takes=shapes.NewClub, gives=shapes.ClubView)
def create_club(call: Call) -> shapes.ClubView:
    """Found a club, as its organizer."""
    return _club(membership.found(call.person, call.body(shapes.NewClub).name))


@route("POST", "clubs/join", takes=shapes.ClubCode, gives=shapes.ClubView)
def join_club(call: Call) -> shapes.ClubView:
    """Join a club by its code, or its whole invite link."""
    club = club_by_code(call.body(shapes.ClubCode).code, client_ip(call.request))
    return _club(membership.join(club, call.person))


@route("GET", "clubs/{id}", gives=shapes.ClubView)
def show_club(call: Call, id: UUID) -> shapes.ClubView:
    """A club of yours, with its latest seasons."""
    return _club(member_of(id, call.person))


@route("POST", "clubs/{id}/invite", gives=shapes.ClubView)
def replace_invite(call: Call, id: UUID) -> shapes.ClubView:
    """Give the club a new code. The old one stops working. Only an organizer can."""
    return _club(club_settings.replace_invite(id, call.person))


@route("POST", "clubs/{id}/leave", gives=shapes.Clubs)
def leave_club(call: Call, id: UUID) -> shapes.Clubs:
    """Leave a club. Gives those that you are still in."""
    membership.leave(id, call.person)
    return list_clubs(call)


@route("GET", "clubs/{id}/members", gives=shapes.Members)
def list_members(call: Call, id: UUID) -> shapes.Members:
    """The members, organizers first."""
    return shapes.Members(
        [
            shapes.ClubMember(member.pk, member.name, member.is_organizer)
            for member in reading.members(member_of(id, call.person).club)
        ]
    )


@route("POST", "clubs/{id}/members", takes=shapes.MemberChange, gives=shapes.Members)
def change_member(call: Call, id: UUID) -> shapes.Members:
    """Remove a member, let one back in, or change who organizes. Only an organizer can."""
    body = call.body(shapes.MemberChange)
    membership.change(id, call.person, body.member, body.change)
    return list_members(call, id)


@route("GET", "clubs/{id}/standings", gives=shapes.ClubStandings)
def list_records(call: Call, id: UUID) -> shapes.ClubStandings:
    """Each member's rating and record, best first within each game."""
    return shapes.ClubStandings(
        [
            shapes.Rating(
                row.game, row.member_id, row.member.name, row.rating, row.played, row.wins
            )
            for row in reading.records(member_of(id, call.person).club)
        ]
    )


# Their tables


@route("GET", "clubs/{id}/tables", gives=shapes.ClubTables)
def list_club_tables(call: Call, id: UUID) -> shapes.ClubTables:
    """The open tables, and the games that are being played."""
    me, stages = member_of(id, call.person), (ClubGame.Stage.OPEN, ClubGame.Stage.PLAYING)
    games = me.club.games.filter(stage__in=stages).order_by("pk")
    return shapes.ClubTables(_tables(less_blocked(games, me)))


@route("GET", "clubs/{id}/results", gives=shapes.ClubTables, query=["before"])
def list_results(call: Call, id: UUID) -> shapes.ClubTables:
    """Fifty finished games, the latest first, from before a game's `number`."""
    games = reading.results(member_of(id, call.person).club, call.number("before"))
    return shapes.ClubTables(_tables(games[:RESULTS_PAGE]))


@route("POST", "clubs/{id}/tables", takes=shapes.NewOpenTable, gives=View)
def post_open_table(call: Call, id: UUID) -> View:
    """Post an open table, and take its first seat. It starts when it is full."""
    body = call.body(shapes.NewOpenTable)
    room = room_from(body, call.person)
    if call.person.is_guest:
        rooms.count_for_caller(client_ip(call.request))
    wait = timedelta(minutes=body.cpus_after_minutes) if body.cpus_after_minutes else None
    seat = {"token": body.token, "color": body.color, "nonce": body.nonce}
    table = tables.post(id, call.person, room, is_rated=body.rated, cpus_after=wait, **seat)
    return show_table(call, table.pk)


@route("POST", "tables/{id}/sit", takes=shapes.Sitting, gives=View)
def sit_at_club_table(call: Call, id: UUID) -> View:
    """Take a seat at an open table of one of your clubs."""
    return show_table(call, tables.sit(id, call.person, nonce=call.body(shapes.Sitting).nonce).pk)


@route("POST", "tables/{id}/watch", gives=View)
def watch_club_table(call: Call, id: UUID) -> View:
    """Watch a table of one of your clubs."""
    return show_table(call, tables.watch(id, call.person).pk)


# Seasons


@route("POST", "clubs/{id}/seasons", takes=shapes.NewSeason, gives=shapes.SeasonView)
def create_season(call: Call, id: UUID) -> shapes.SeasonView:
    """Open a season for sign-ups. Only an organizer can, and it does not sign them up."""
    body = call.body(shapes.NewSeason)
    plan = seasons.Plan(
        room=room_from(body, call.person),
        rounds=body.rounds,
        days_between=body.days_between,
        table_size=body.table_size,
        final=body.final,
        starts_in_days=body.starts_in_days,
    )
    return show_season(call, seasons.create(id, call.person, plan).pk)


@route("GET", "seasons/{id}", gives=shapes.SeasonView)
def show_season(call: Call, id: UUID) -> shapes.SeasonView:
    """A season, with its standings and the tables of each round so far."""
    season, me = season_for(id, call.person)
    by_round = defaultdict(list)
    for table in _tables(season.games.order_by("pk")):
        by_round[table.round].append(table)
    return shapes.SeasonView(
        id=season.pk,
        club=season.club_id,
        member=me.pk,
        name=season.name,
        status=season.status,
        game=season.room.game,
        round=season.round,
        round_count=season.rounds,
        days_between=season.days_between,
        table_size=season.table_size,
        has_final=season.has_final,
        next_round_at=season.next_round_at,
        standings=[shapes.SeasonStanding.of(entry) for entry in reading.standings(season)],
        rounds=[by_round[number + 1] for number in range(min(season.round, season.rounds))],
        final=next(iter(by_round[season.final_round]), None),
    )


@route("POST", "seasons/{id}/change", takes=shapes.SeasonChanges, gives=shapes.SeasonView)
def change_season(call: Call, id: UUID) -> shapes.SeasonView:
    """Rename a season, or change the rounds that have yet to begin. Only an organizer can."""
    seasons.change(id, call.person, seasons.Changes(**asdict(call.body(shapes.SeasonChanges))))
    return show_season(call, id)


@route("POST", "seasons/{id}/join", gives=shapes.SeasonView)
def join_season(call: Call, id: UUID) -> shapes.SeasonView:
    """Sign up, for the rounds that have yet to begin."""
    seasons.sign_up(id, call.person)
    return show_season(call, id)


@route("POST", "seasons/{id}/leave", gives=shapes.SeasonView)
def leave_season(call: Call, id: UUID) -> shapes.SeasonView:
    """Withdraw from the rounds that have yet to begin."""
    seasons.withdraw(id, call.person)
    return show_season(call, id)


@route("POST", "seasons/{id}/sit-out", takes=shapes.SittingOut, gives=shapes.SeasonView)
def sit_a_round_out(call: Call, id: UUID) -> shapes.SeasonView:
    """Sit the next round out, or take that back."""
    seasons.sit_out(id, call.person, call.body(shapes.SittingOut).sits_out)
    return show_season(call, id)


@route("POST", "seasons/{id}/start", gives=shapes.SeasonView)
def start_season(call: Call, id: UUID) -> shapes.SeasonView:
    """Begin the first round now. Only an organizer can."""
    seasons.start(id, call.person)
    return show_season(call, id)


@route("POST", "seasons/{id}/stop", gives=shapes.ClubView)
def stop_season(call: Call, id: UUID) -> shapes.ClubView:
    """Make this round the last, or delete a season that has not begun. Only an organizer can."""
    club_id = season_for(id, call.person)[0].club_id
    seasons.stop(id, call.person)
    return show_club(call, club_id)


def _club(member: Member) -> shapes.ClubView:
    latest = reading.seasons(member.club)[:SEASONS_LISTED]
    return shapes.ClubView.of(
        member,
        member_count=member.club.members.active().count(),
        seasons=[shapes.SeasonSummary(*row) for row in latest.values_list("pk", "name", "status")],
    )


def _tables(games: QuerySet[ClubGame]) -> list[shapes.ClubTable]:
    fields = "table", "game", "stage", "is_rated", "season", "round", "number", "deadline"
    shown = {pk: shapes.ClubTable(*row) for pk, *row in games.values_list("pk", *fields)}
    placings = Placing.objects.filter(game__in=shown)
    members = Member.objects.filter(pk__in=placings.values("member")).select_related("person")
    names = {member.pk: member.name for member in members}
    figures = "member", "seat", "place", "points", "rating_change"
    for game, *row in placings.values_list("game", *figures):
        placing = shapes.MemberPlacing(*row)
        shown[game].members.append(placing.member)
        shown[game].names.append(names.get(placing.member, ""))
        if placing.place:
            shown[game].placings.append(placing)
    return list(shown.values())
