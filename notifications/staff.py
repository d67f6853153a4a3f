"""Nudges for the people who run the site."""

from uuid import uuid4

from accounts.models import Person
from notifications import outbox
from notifications.models import Notice
from notifications.sentences import Words


def tell_moderators(subject: Words, line: Words, path: str) -> None:
    _post(f"moderation:{uuid4()}", outbox.Kind.MODERATION, subject, line, path)


def tell_of_fault(name: str, subject: Words, line: Words, path: str) -> None:
    """Once for each name, and by every channel, since the fault may be in one of them."""
    _post(f"fault:{name}", outbox.Kind.FAULT, subject, line, path)


def _post(key: str, kind: outbox.Kind, subject: Words, line: Words, path: str) -> None:
    moderators = Person.objects.filter(is_staff=True).exclude(email="")
    keys = {
        f"{key}:{person_id}": person_id for person_id in moderators.values_list("pk", flat=True)
    }
    told = set(Notice.objects.filter(key__in=keys, is_open=True).values_list("key", flat=True))
    outbox.post(
        outbox.Nudge(
            key=own_key,
            person_id=person_id,
            kind=kind,
            title=subject,
            line=line,
            path=path,
        )
        for own_key, person_id in keys.items()
        if own_key not in told
    )
