"""What the calls for clubs take and give."""

from datetime import datetime
from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import Meta, Struct

from clubs.actions.membership import Change
from clubs.actions.tables import LONGEST_WAIT_MINUTES
from clubs.models import Entry, Member
from games.api.shapes import Body, NewTable, TableOptions, Word


class NewClub(Body):
    name: Word


class ClubCode(Body):
    code: Word


class MemberChange(Body):
    member: Annotated[int, Meta(ge=1, lt=2**53)]
    change: Change


class NewOpenTable(NewTable):
    rated: bool = True
    cpus_after_minutes: Annotated[int, Meta(ge=1, le=LONGEST_WAIT_MINUTES)] | None = None


class Sitting(Body):
    nonce: Word = ""


class NewSeason(TableOptions):
    """Its `title` is the season's name."""

    rounds: int = 5
    days_between: int = 7
    table_size: int = 4
    final: bool = False
    starts_in_days: int | None = None


class SeasonChanges(Body):
    """What is left out stays as it is. With a `starts_in_days` of 0, an organizer starts it."""

    title: Word | None = None
    rounds: int | None = None
    days_between: int | None = None
    table_size: int | None = None
    final: bool | None = None
    starts_in_days: int | None = None


class SittingOut(Body):
    sits_out: bool = True


class ClubSummary(Struct):
    id: UUID
    name: str
    code: str
    member: int
    """Your own id in it."""
    is_organizer: bool

    @classmethod
    def of(cls, member: Member, **more: Any) -> Self:
        club = member.club
        return cls(club.pk, club.name, club.code, member.pk, member.is_organizer, **more)


class Clubs(Struct):
    clubs: list[ClubSummary]


class SeasonSummary(Struct):
    id: UUID
    name: str
    status: str


class ClubView(ClubSummary):
    member_count: int
    seasons: list[SeasonSummary]


class ClubMember(Struct):
    id: int
    name: str
    is_organizer: bool


class Members(Struct):
    members: list[ClubMember]


class Rating(Struct):
    game: str
    member: int
    name: str
    rating: int | None
    played: int
    wins: int


class ClubStandings(Struct):
    standings: list[Rating]


class MemberPlacing(Struct):
    member: int
    seat: int
    place: int | None
    points: float
    rating_change: int | None


class ClubTable(Struct):
    id: UUID
    game: str
    stage: str
    rated: bool
    season: UUID | None
    round: int | None
    number: int | None
    deadline: datetime | None
    """When CPUs fill an open table, or the scores decide a season's."""
    members: list[int] = []
    """In playing order, once it has started."""
    names: list[str] = []
    """Of those members."""
    placings: list[MemberPlacing] = []


class ClubTables(Struct):
    tables: list[ClubTable]


class SeasonStanding(Struct):
    member: int
    name: str
    place: int
    points: float
    played: int
    wins: int
    opposition: float
    sits_out: int | None
    withdrawn: bool
    champion: bool

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            member=entry.member_id,
            name=entry.member.name,
            place=entry.place,
            points=entry.points,
            played=entry.played,
            wins=entry.wins,
            opposition=entry.opposition,
            sits_out=entry.sits_out,
            withdrawn=entry.has_withdrawn,
            champion=entry.is_champion,
        )


class SeasonView(SeasonSummary):
    club: UUID
    member: int
    """Your own id in the club."""
    game: str
    round: int
    round_count: int
    days_between: int
    table_size: int
    has_final: bool
    next_round_at: datetime | None
    standings: list[SeasonStanding]
    rounds: list[list[ClubTable]]
    final: ClubTable | None
