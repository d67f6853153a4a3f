"""Merging, erasing, exporting and barring a person. Other apps add hooks in AppConfig.ready."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import coins
from accounts.errors import Gone, UserError
from accounts.models import Block, Mute, Person, new_key


@dataclass(frozen=True)
class PersonHooks:
    """What one app does for each action. A hook that changes data runs in the same transaction."""

    lock: Callable[[Sequence[Person]], None] | None = None
    """Lock the rows that others hold while they write about these people. It runs first."""
    merge: Callable[[Person, Person], None] | None = None
    """Move the guest's seats, and what it takes to play them, to the person."""
    merge_record: Callable[[Person, Person], None] | None = None
    """The guest is known to be the person: move what they said, and what was said of them."""
    erase: Callable[[Person], None] | None = None
    """Remove or unlink what the person has. Their row is deleted afterwards."""
    export: Callable[[Person], dict[str, Any]] | None = None
    """Return top-level keys for "Download my data". Give a list that can be long as an iterator."""
    close_sockets: Callable[[Person], None] | None = None
    """Some sign-ins have ended: close the person's sockets on commit. The rest reconnect."""
    revoke_access: Callable[[Person], None] | None = None
    """Someone else may have held this account: drop devices and webhooks, which could be theirs."""
    address_confirmed: Callable[[Person], None] | None = None
    """The person has a new address, or their first."""
    availability_changed: Callable[[Person], None] | None = None
    """The person's quiet hours or time zone have changed, or they were barred or let back in."""
    renamed: Callable[[Person], None] | None = None
    """The person has given themselves a new name."""
    signing_out: Callable[[SessionBase], None] | None = None
    """One browser is leaving, and its session is about to go. Its person may be barred."""


_hooks: list[PersonHooks] = []


def register(hooks: PersonHooks) -> None:
    if hooks not in _hooks:
        _hooks.append(hooks)


@transaction.atomic
def merge(guest: Person, person: Person) -> None:
    """Give all that the guest has to the person, and delete the guest."""
    if not _lock_guest(guest, person):
        return
    close_sockets(guest)
    if guest.is_away and not person.is_away:
        _update(person, away_until=guest.away_until)
    if guest.language and not person.language_is_chosen:
        _update(person, language=guest.language, language_is_chosen=guest.language_is_chosen)
    _move_seats(guest, person)
    for hooks in _hooks:
        if hooks.merge_record:
            hooks.merge_record(guest, person)
    # Coins move after the seats, so that a game which is just finishing has already paid.
    coins.merge(guest, person)
    _copy_links(Block, "blocker", "blocked", guest, person)
    _copy_links(Mute, "muter", "muted", guest, person)
    Person.objects.filter(pk=guest.pk).delete()


@transaction.atomic
def confirm_address(person: Person, address: str) -> None:
    google_id = person.google_id if address == person.email else ""
    try:
        with transaction.atomic():
            _update(copy(person), email=address, unconfirmed_email="", google_id=google_id)
    except IntegrityError:
        raise UserError(
            _("That address belongs to another account. Sign in to use it, or give another.")
        ) from None
    person.refresh_from_db(fields=["email", "unconfirmed_email", "google_id"])
    for hooks in _hooks:
        if hooks.address_confirmed:
            hooks.address_confirmed(person)


@transaction.atomic
def erase(person: Person) -> None:
    """Erasing someone who has already gone, as with a double tap, does nothing."""
    if (current := _lock([person], removing=person).get(person.pk)) is None:
        return
    person = current
    close_sockets(person)
    for hooks in _hooks:
        if hooks.erase:
            hooks.erase(person)
    Person.objects.filter(pk=person.pk).delete()


def export(person: Person) -> dict[str, Any]:
    """For `download.as_json`, which reads the iterators in it."""
    facts = (
        *("name", "former_names", "email", "unconfirmed_email", "google_id"),
        *("joined_at", "last_login", "color"),
        *("language", "time_zone", "quiet_from", "quiet_until", "away_until"),
        *("barred_until", "barred_reason"),
    )
    data = {
        "account": {fact: getattr(person, fact) for fact in facts},
        "api_tokens": list(person.api_tokens.values("label", "created_at", "last_used_at")),
        "coins": coins.export(person),
        "blocked": list(person.blocking.values_list("blocked__name", flat=True)),
        "muted": list(person.muting.values_list("muted__name", flat=True)),
    }
    for hooks in _hooks:
        if hooks.export:
            data |= hooks.export(person)
    return data


@transaction.atomic
def bar(person: Person, until: datetime | None, reason: str) -> None:
    """Suspend until then, or ban if None. Sign-ins, links and tokens stop until it is undone."""
    lock(person)
    _update(person, is_banned=until is None, barred_until=until, barred_reason=reason)
    availability_changed(person)
    close_sockets(person)


@transaction.atomic
def unbar(person: Person) -> None:
    lock(person)
    _update(person, is_banned=False, barred_until=None, barred_reason="")
    availability_changed(person)


def availability_changed(person: Person) -> None:
    for hooks in _hooks:
        if hooks.availability_changed:
            hooks.availability_changed(person)


def renamed(person: Person) -> None:
    for hooks in _hooks:
        if hooks.renamed:
            hooks.renamed(person)


@transaction.atomic
def sign_out_everywhere(person: Person) -> None:
    """End every sign-in and link, and drop the tokens and devices that they could have left."""
    lock(person)
    _update(person, sign_in_key=new_key(), link_key=new_key(), rescue_key=new_key())
    _update(person, link_was_shown=False, google_id="")
    person.api_tokens.all().delete()
    for hooks in _hooks:
        if hooks.revoke_access:
            hooks.revoke_access(person)
    close_sockets(person)


@transaction.atomic
def take_seats(guest: Person, person: Person, *, with_coins: bool = False) -> None:
    """Take the seats of a guest who may be a stranger. The guest stays, signed out, with the rest.

    Deleting them would take their messages from the others, and their reports from the moderators.
    """
    if not _lock_guest(guest, person):
        return
    sign_out_everywhere(guest)
    _update(guest, unconfirmed_email="")
    guest.blocking.all().delete()
    guest.muting.all().delete()
    _move_seats(guest, person)
    if with_coins:
        coins.merge(guest, person)


def lock(person: Person) -> None:
    """Begins a transaction that changes both a person and their tables. Raises Gone."""
    if not _lock([person]):
        raise Gone


def signing_out(session: SessionBase) -> None:
    for hooks in _hooks:
        if hooks.signing_out:
            hooks.signing_out(session)


def close_sockets(person: Person) -> None:
    for hooks in _hooks:
        if hooks.close_sockets:
            hooks.close_sockets(person)


def _lock(people: Sequence[Person], *, removing: Person | None = None) -> dict[int, Person]:
    """Those who are still there, as they are now. Tables come first, as they do for a move.

    No new row that refers to `removing` can be committed until this transaction ends.
    """
    for hooks in _hooks:
        if hooks.lock:
            hooks.lock(people)
    rows = (
        Person.objects.select_for_update(no_key=person != removing).filter(pk=person.pk).first()
        for person in sorted(people, key=lambda person: person.pk)
    )
    return {row.pk: row for row in rows if row}


def _lock_guest(guest: Person, person: Person) -> bool:
    """False if another request has merged, erased or upgraded the guest since they were loaded."""
    if not guest.is_guest or guest == person:
        raise ValueError("Only a guest can be merged, and only into someone else.")
    current = _lock([person, guest], removing=guest)
    if person.pk not in current:
        raise Gone
    return guest.pk in current and current[guest.pk].is_guest


def _move_seats(guest: Person, person: Person) -> None:
    for hooks in _hooks:
        if hooks.merge:
            hooks.merge(guest, person)
    # These follow the seats, or signing in would be a way to be heard from them again.
    _copy_links(Block, "blocked", "blocker", guest, person)
    _copy_links(Mute, "muted", "muter", guest, person)


def _copy_links(
    model: type[Block | Mute], own: str, other: str, guest: Person, person: Person
) -> None:
    rows = model.objects.filter(**{own: guest}).exclude(**{other: person})
    for other_id in rows.values_list(other, flat=True):
        model.objects.get_or_create(**{own: person, f"{other}_id": other_id})


def _update(person: Person, **values: object) -> None:
    for field, value in values.items():
        setattr(person, field, value)
    person.save(update_fields=list(values))
