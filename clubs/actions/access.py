"""Who may find and see a club. To anyone but its members, it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Block, Person
from clubs.models import CODE_LENGTH, Club, ClubGame, Member, MemberQuerySet, Season
from games.actions.access import WRONG_CODES
from games.codes import ALPHABET, code_in
from games.errors import NotFound
from games.models import Seat


class NoClub(NotFound):
    def __init__(self) -> None:
        super().__init__(
            _("There is no such club or season, or you are not a member. Ask for its invite link.")
        )


def memberships(person_id: int | None) -> MemberQuerySet:
    mine = Member.objects.active().filter(person=person_id or 0, club__closed_at=None)
    return mine.select_related("club", "person")


def member_of(club_id: UUID, person: Person) -> Member:
    if member := memberships(person.pk).filter(club=club_id).first():
        return member
    raise NoClub


def member_at(table_id: UUID, person: Person) -> Member:
    if member := memberships(person.pk).filter(club__games__table=table_id).first():
        return member
    raise NoClub


def season_for(season_id: UUID, person: Person) -> tuple[Season, Member]:
    if (season := Season.objects.filter(pk=season_id).first()) is None:
        raise NoClub
    member = member_of(season.club_id, person)
    season.club = member.club
    return season, member


def require_organizer(member: Member) -> None:
    if not member.is_organizer:
        raise UserError(_("Only an organizer can do that."))


def blocked_with(member: Member) -> set[int]:
    """The people whom they block, or who block them."""
    rows = Block.objects.filter(Q(blocker=member.person_id) | Q(blocked=member.person_id))
    pairs = rows.values_list("blocker", "blocked")
    return {person for pair in pairs for person in pair if person != member.person_id}


def less_blocked(games: QuerySet[ClubGame], reader: Member) -> QuerySet[ClubGame]:
    """Without the open tables at which they would meet someone across a block."""
    if not (blocked := blocked_with(reader)):
        return games
    seats = Seat.objects.filter(table=OuterRef("table"))
    meets = Exists(seats.filter(person__in=blocked))
    is_seated = Exists(seats.filter(person=reader.person_id))
    return games.exclude(Q(meets, ~is_seated, stage=ClubGame.Stage.OPEN))


def lock_club(club_id: UUID, *, skip_locked: bool = False) -> Club | None:
    """For the rest of the transaction. Everything that changes a club begins here."""
    rows = Club.objects.select_for_update(no_key=True, skip_locked=skip_locked)
    return rows.filter(pk=club_id).first()


@contextmanager
def as_member(club_id: UUID, person: Person, *, organizer: bool = False) -> Iterator[Member]:
    """One transaction in which a member changes their club."""
    with transaction.atomic():
        lock_club(club_id)
        member = member_of(club_id, person)
        if organizer:
            require_organizer(member)
        yield member


@contextmanager
def in_season(
    season_id: UUID, person: Person, *, organizer: bool = False
) -> Iterator[tuple[Season, Member]]:
    with as_member(season_for(season_id, person)[0].club_id, person, organizer=organizer):
        yield season_for(season_id, person)


def club_by_code(typed: str, address: str) -> Club:
    """A code or a whole invite link, from a network address that gets only so many wrong."""
    for limit in WRONG_CODES:
        limit.check(address)
    if club := Club.objects.filter(code=code_in(typed), closed_at=None).first():
        return club
    for limit in WRONG_CODES:
        limit.hit(address)
    raise NotFound(_("This invite leads to no club. Ask a member for the latest link."))


def invite_path(typed: str, address: str) -> str | None:
    """For a club's code or link that was put in the box for a room's."""
    code = code_in(typed)
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        return None
    return reverse("club_invite", args=[club_by_code(code, address).code])
