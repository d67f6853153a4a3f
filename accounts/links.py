"""Links that sign a browser in. Both are signed, so a copy of the database yields neither."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts import lifecycle
from accounts.models import Person, new_key

RESCUE_LIFE = timedelta(hours=1)


def private_link(person: Person) -> str:
    """This link signs another browser in as the person, until they replace it."""
    Person.objects.filter(pk=person.pk, link_was_shown=False).update(link_was_shown=True)
    return _absolute("private_link", _private_signer(person).sign(str(person.pk)))


def rescue_link(person: Person) -> str:
    """A moderator gives this link to a player. It works once, within the hour."""
    return _absolute("rescue_link", _rescue_signer(person).sign(str(person.pk)))


@transaction.atomic
def replace_private_link(person: Person) -> None:
    """Void the link, and sign out the browsers that came by it."""
    person.link_key = new_key()
    person.save(update_fields=["link_key"])
    lifecycle.close_sockets(person)


def owner(token: str, *, rescue: bool) -> Person | None:
    pk = token.partition(".")[0]
    if not (token.isascii() and pk.isdecimal() and len(pk) < 19):
        return None
    if (person := Person.objects.filter(pk=pk).first()) is None:
        return None
    try:
        if rescue:
            _rescue_signer(person).unsign(token, max_age=RESCUE_LIFE)
        else:
            _private_signer(person).unsign(token)
    except signing.BadSignature:
        return None
    return person


def redeem_rescue(person: Person) -> bool:
    """Void the person's rescue links. False if another request got there first."""
    unspent = Person.objects.filter(pk=person.pk, rescue_key=person.rescue_key)
    return bool(unspent.update(rescue_key=new_key()))


def _private_signer(person: Person) -> signing.Signer:
    return signing.Signer(salt=f"accounts.private.{person.link_key}", sep=".")


def _rescue_signer(person: Person) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"accounts.rescue.{person.rescue_key}", sep=".")


def _absolute(url_name: str, token: str) -> str:
    return settings.PUBLIC_URL + reverse(url_name, args=[token])
