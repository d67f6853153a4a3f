"""API tokens. Only a digest is stored, so a token can be shown just once."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from accounts.models import ApiToken, Person

LAST_USE_PRECISION = timedelta(hours=1)
# Every call runs this, and building it as a queryset takes three times as long.
_SELECT_OWNER = """
    SELECT person.*, token.last_used_at >= %s AS token_was_used_lately
    FROM accounts_apitoken token JOIN accounts_person person ON person.id = token.person_id
    WHERE token.digest = %s
"""


def issue(person: Person, label: str) -> str:
    text = f"rp_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(person=person, label=label, digest=_digest(text))
    return text


def person_for_token(text: str) -> Person | None:
    """The token's owner, or None if it is unknown. Raises Barred, which says why, if they are."""
    now, digest = timezone.now(), _digest(text)
    for person in Person.objects.raw(_SELECT_OWNER, [now - LAST_USE_PRECISION, digest]):
        person.refuse_if_barred()
        if not vars(person).pop("token_was_used_lately"):
            ApiToken.objects.filter(digest=digest).update(last_used_at=now)
        return person
    return None


def _digest(text: str) -> str:
    return sha256(text.strip().encode(errors="replace")).hexdigest()
