"""What becomes of someone's clubs when they sign in, are banned or delete their account."""

import re
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import download
from accounts.lifecycle import PersonHooks
from accounts.models import Person
from clubs.actions import club_settings, membership, records, standings
from clubs.models import NAME_LIMIT, Club, Member
from games.actions import erased_names
from games.models import Intervention
from notifications import outbox
from notifications.sentences import keyed


def lock(people: Sequence[Person]) -> None:
    list(_clubs_of(*people).select_for_update(no_key=True).values_list("pk"))


def merge(guest: Person, person: Person) -> None:
    for member in guest.memberships.exclude(status=Member.Status.REMOVED):
        _move(member, person)


def merge_record(guest: Person, person: Person) -> None:
    for member in guest.memberships.all():
        _move(member, person)


def _move(member: Member, person: Person) -> None:
    club = member.club
    if own := club.members.filter(person=person).first():
        _combine(member, own)
    else:
        member.person = person
        member.save(update_fields=["person"])
    membership.number_namesakes(club)


def _combine(guests: Member, own: Member) -> None:
    """They were in the club twice. Being let in as either outweighs being removed as the other."""
    if guests.is_active or own.status == Member.Status.LEFT:
        own.status = guests.status
    own.is_organizer |= guests.is_organizer
    own.joined_at = min(own.joined_at, guests.joined_at)
    own.save()
    guests.placings.update(member=own)
    entries = list(guests.entries.select_related("season"))
    for entry in entries:
        if kept := own.entries.filter(season=entry.season).first():
            kept.has_withdrawn &= entry.has_withdrawn
            kept.is_champion |= entry.is_champion
            kept.save()
        else:
            entry.member = own
            entry.save()
    has_played = guests.records.exists()
    guests.delete()
    for entry in entries:
        standings.update(entry.season)
    if has_played:
        records.rebuild(own.club)


def erase(person: Person) -> None:
    """Their results stay, nameless, since the others' points and ratings rest on them."""
    for member in person.memberships.select_related("club"):
        club = member.club
        with translation.override(settings.DEFAULT_LANGUAGE):
            _take_names_out(club, [person.name, *person.former_names])
        Member.objects.filter(pk=member.pk).update(person=None, namesakes=0)
        membership.number_namesakes(club)
        membership.depart(member, Member.Status.LEFT)


def _take_names_out(club: Club, names: list[str]) -> None:
    stand_in = Member().name

    def without(text: str, fallback: str) -> str:
        new = erased_names.without(names, text, stand_in, re.IGNORECASE)
        return new if len(new) <= NAME_LIMIT else fallback

    if (name := without(club.name, _("Our club"))) != club.name:
        club_settings.set_name(club, name)
    for season in club.seasons.all():
        if (name := without(season.name, _("A season"))) != season.name:
            club.seasons.filter(pk=season.pk).update(name=name)
    log = Intervention._base_manager.filter(pk__in=club.interventions.values("pk"))
    for field in "reason", "detail":
        erased_names.rewrite(log, field, names)
    for name in names:
        outbox.rename(name, {club.topic: keyed("Former member")})


def export(person: Person) -> dict[str, Any]:
    return {"clubs": map(_exported, download.each(person.memberships.order_by("pk")))}


def _exported(member: Member) -> dict[str, Any]:
    """The invite link is left out, since it would let a reader of the file in."""
    standing = ("place", "points", "played", "wins", "is_champion", "has_withdrawn", "sits_out")
    result = ("seat", "place", "points", "won", "forfeited", "stood_in", "rating_change")
    return {
        "name": member.club.name,
        "status": member.status,
        "is_organizer": member.is_organizer,
        "joined_at": member.joined_at,
        "records": list(member.records.values("game", "played", "wins", "rating", "mu", "sigma")),
        "seasons": list(member.entries.order_by("pk").values(*standing, name=F("season__name"))),
        "games": download.each(member.placings.values(*result, table=F("game__table"))),
    }


def hand_over_if_banned(person: Person) -> None:
    for club in _clubs_of(person) if person.is_banned else ():
        membership.keep_an_organizer(club)


@transaction.atomic
def _number_namesakes(person: Person) -> None:
    for club in _clubs_of(person).select_for_update(no_key=True):
        membership.number_namesakes(club)


def _clubs_of(*people: Person) -> QuerySet[Club]:
    # Always in one order, so that two people's transactions cannot deadlock.
    theirs = Member.objects.filter(person__in=people).values("club")
    return Club.objects.filter(pk__in=theirs).order_by("pk")


PERSON_HOOKS = PersonHooks(
    lock=lock,
    merge=merge,
    merge_record=merge_record,
    erase=erase,
    export=export,
    availability_changed=hand_over_if_banned,
    # The caller may hold a table's lock until it commits.
    renamed=lambda person: transaction.on_commit(lambda: _number_namesakes(person), robust=True),
)
