"""API tokens. Only a digest is stored, so a token can be shown just once."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from accounts.models import ApiToken, Person

LAST_USE_PRECISION = timedelta(hours=1)


def issue(person: Person, label: str) -> str:
    text = f"rp_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(person=person, label=label, digest=_digest(text))
    return text


def person_for_token(text: str) -> Person | None:
    """The token's owner, or None if it is unknown. Raises Barred, which says why, if they are."""
    token = ApiToken.objects.select_related("person").filter(digest=_digest(text)).first()
    if token is None:
        return None
    token.person.refuse_if_barred()
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.person


def _digest(text: str) -> str:
    return sha256(text.strip().encode(errors="replace")).hexdigest()
