"""Founding a club, joining and leaving it, and what its organizers can change."""

from collections import Counter
from contextlib import suppress
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.lookalikes import skeleton
from accounts.models import Block, Person
from accounts.throttle import Limit
from clubs.actions import news
from clubs.actions.access import NoClub, as_member, lock_club, memberships
from clubs.actions.club_settings import read_name
from clubs.models import Club, Member, Season
from games.actions import lobby
from games.errors import Illegal
from games.models import Seat, Watcher
from notifications import topics

MOST_MEMBERS = 500
MOST_CLUBS = 50
NEW_CLUBS = Limit("30/hour", "new-clubs")
JOINS = Limit("60/hour", "club-joins")


class Change(StrEnum):
    """What an organizer can do about a member."""

    REMOVE = "remove"
    READMIT = "readmit"
    """The invite link works for them again."""
    PROMOTE = "promote"
    DEMOTE = "demote"


@transaction.atomic
def found(person: Person, name: str) -> Member:
    name = read_name(name)
    _require_room_for_another(person)
    NEW_CLUBS.hit(person.pk)
    return Club.objects.create(name=name).members.create(person=person, is_organizer=True)


@transaction.atomic
def join(invited_to: Club, person: Person) -> Member:
    """A member stays one. Someone who comes back finds their record as they left it."""
    club = lock_club(invited_to.pk)
    if club is None or club.closed_at or club.code != invited_to.code:
        raise NoClub
    member = club.members.filter(person=person).first()
    if member and member.is_active:
        return member
    require_welcome(club, person.pk)
    _require_room_for_another(person)
    JOINS.hit(person.pk)
    member = member or Member(club=club, person=person)
    member.status, member.joined_at = Member.Status.ACTIVE, timezone.now()
    member.save()
    number_namesakes(club)
    return member


def require_welcome(club: Club, person_id: int | None) -> None:
    organizers = club.members.active().filter(is_organizer=True).values("person")
    if person_id and (
        club.members.filter(person=person_id, status=Member.Status.REMOVED).exists()
        or Block.objects.filter(blocker__in=organizers, blocked=person_id).exists()
    ):
        raise UserError(_("You cannot join this club."))
    if club.members.active().count() >= MOST_MEMBERS:
        raise Illegal(_("This club is full: it has %(count)d members.") % {"count": MOST_MEMBERS})


def _require_room_for_another(person: Person) -> None:
    if memberships(person.pk).count() >= MOST_CLUBS:
        message = _("You are in %(count)d clubs, which is the most. Leave one first.")
        raise Illegal(message % {"count": MOST_CLUBS})


def number_namesakes(club: Club) -> None:
    """The second Dan is "Dan (2)"."""
    seen: Counter[str] = Counter()
    rows = club.members.exclude(person=None).order_by("pk")
    for pk, name, namesakes in rows.values_list("pk", "person__name", "namesakes"):
        if namesakes != seen[look := skeleton(name)]:
            club.members.filter(pk=pk).update(namesakes=seen[look])
        seen[look] += 1


def leave(club_id: UUID, person: Person) -> None:
    with as_member(club_id, person) as member:
        _give_up_tables(member)
        depart(member, Member.Status.LEFT)


def change(club_id: UUID, organizer: Person, member_id: int, change: Change) -> Member:
    with as_member(club_id, organizer, organizer=True) as me:
        status = Member.Status.REMOVED if change is Change.READMIT else Member.Status.ACTIVE
        member = me.club.members.filter(pk=member_id, status=status).first()
        if member is None:
            raise Illegal(_("That member’s place in the club has changed. Look at the list again."))
        if change is Change.READMIT:
            member.status = Member.Status.LEFT
            member.save(update_fields=["status"])
        elif change is not Change.REMOVE:
            _set_organizer(member, change is Change.PROMOTE)
        elif member == me:
            raise Illegal(_("To go yourself, leave the club."))
        else:
            _give_up_tables(member)
            depart(member, Member.Status.REMOVED)
            news.removed(member)
    return member


def _set_organizer(member: Member, is_organizer: bool) -> None:
    if member.is_organizer == is_organizer:
        return
    member.is_organizer = is_organizer
    member.save(update_fields=["is_organizer"])
    if is_organizer:
        news.made_organizer(member)
    elif not _has_organizer(member.club):
        raise Illegal(_("A club needs an organizer. Make someone else one first."))


def _give_up_tables(member: Member) -> None:
    """They play on in the games that have started, and have no part in the club's others."""
    tables = member.club.games.values("table")
    assert member.person
    theirs = {"person": member.person, "table__in": tables}
    waiting = Seat.objects.filter(**theirs, table__started_at=None)
    for table_id in list(waiting.values_list("table", flat=True)):
        with suppress(Illegal):  # It has just started.
            lobby.leave(table_id, member.person)
    for table_id in list(Watcher.objects.filter(**theirs).values_list("table", flat=True)):
        lobby.stop_watching(table_id, member.person)


def depart(member: Member, status: Member.Status) -> None:
    """The club is locked. It goes with its last member."""
    club = member.club
    member.status, member.is_organizer = status, False
    member.save(update_fields=["status", "is_organizer"])
    news.withdraw_from(member)
    to_come = member.entries.exclude(season__status=Season.Status.FINISHED)
    to_come.filter(season__status=Season.Status.OPEN).delete()
    to_come.update(has_withdrawn=True)
    if club.members.active().exists():
        # A channel's address is a secret of whoever pasted it.
        webhook = topics.webhook_for(club.topic)
        if webhook and webhook.added_by_id == member.person_id:
            topics.remove_webhook(club.topic)
        keep_an_organizer(club)
    else:
        topics.forget(club.topic)
        club.delete()


def keep_an_organizer(club: Club) -> None:
    """With none left, it falls to whoever has been a member longest."""
    if _has_organizer(club):
        return
    heir = club.members.active().order_by("person__is_banned", "joined_at", "pk").first()
    if heir:
        _set_organizer(heir, True)


def _has_organizer(club: Club) -> bool:
    return club.members.active().filter(is_organizer=True, person__is_banned=False).exists()
