"""Merging, erasing, exporting and barring a person. Other apps add hooks in AppConfig.ready."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import coins
from accounts.errors import UserError
from accounts.models import Block, Mute, Person, new_key


@dataclass(frozen=True)
class PersonHooks:
    """What one app does for each action. A hook that changes data runs in the same transaction."""

    merge: Callable[[Person, Person], None] | None = None
    """Move what the guest has to the person. The guest's row is deleted afterwards."""
    erase: Callable[[Person], None] | None = None
    """Remove or unlink what the person has. Their row is deleted afterwards."""
    export: Callable[[Person], dict[str, Any]] | None = None
    """Return top-level keys for "Download my data"."""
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
    """Give the guest's seats, coins, blocks and mutes to the person, and delete the guest."""
    if not guest.is_guest or guest == person:
        raise ValueError("Only a guest can be merged, and only into someone else.")
    if not _lock_guest(guest):
        return
    close_sockets(guest)
    for hooks in _hooks:
        if hooks.merge:
            hooks.merge(guest, person)
    # Coins move after the seats, so that a game which is just finishing has already paid.
    coins.merge(guest, person)
    # Blocks against the guest move too, so that signing in does not escape them.
    for model, ends in ((Block, ("blocker", "blocked")), (Mute, ("muter", "muted"))):
        for own, other in (ends, ends[::-1]):
            rows = model.objects.filter(**{own: guest}).exclude(**{other: person})
            for other_id in rows.values_list(other, flat=True):
                model.objects.get_or_create(**{own: person, f"{other}_id": other_id})
    Person.objects.filter(pk=guest.pk).delete()


@transaction.atomic
def confirm_address(person: Person, address: str) -> None:
    try:
        _update(person, email=address, unconfirmed_email="")
    except IntegrityError:
        raise UserError(_("That address belongs to another account. Sign in to use it.")) from None
    for hooks in _hooks:
        if hooks.address_confirmed:
            hooks.address_confirmed(person)


@transaction.atomic
def erase(person: Person) -> None:
    close_sockets(person)
    for hooks in _hooks:
        if hooks.erase:
            hooks.erase(person)
    Person.objects.filter(pk=person.pk).delete()


def export(person: Person) -> dict[str, Any]:
    facts = (
        *("name", "email", "unconfirmed_email", "joined_at", "last_login"),
        *("time_zone", "quiet_from", "quiet_until", "barred_until", "barred_reason"),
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
    _update(person, is_banned=until is None, barred_until=until, barred_reason=reason)
    availability_changed(person)
    close_sockets(person)


def unbar(person: Person) -> None:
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
    _update(person, sign_in_key=new_key(), link_key=new_key(), rescue_key=new_key())
    person.api_tokens.all().delete()
    for hooks in _hooks:
        if hooks.revoke_access:
            hooks.revoke_access(person)
    close_sockets(person)


@transaction.atomic
def take_seats(guest: Person, person: Person) -> None:
    """Merge a guest who may be a stranger, without their devices, tokens, blocks or mutes."""
    if not _lock_guest(guest):
        return
    sign_out_everywhere(guest)
    guest.blocking.all().delete()
    guest.muting.all().delete()
    merge(guest, person)


def signing_out(session: SessionBase) -> None:
    for hooks in _hooks:
        if hooks.signing_out:
            hooks.signing_out(session)


def close_sockets(person: Person) -> None:
    for hooks in _hooks:
        if hooks.close_sockets:
            hooks.close_sockets(person)


def _lock_guest(guest: Person) -> bool:
    """False if another request has merged or upgraded them since they were loaded."""
    return Person.objects.select_for_update(no_key=True).filter(pk=guest.pk, email="").exists()


def _update(person: Person, **values: object) -> None:
    for field, value in values.items():
        setattr(person, field, value)
    person.save(update_fields=list(values))
