"""Mail for the people who run the site."""

from uuid import uuid4

from accounts.models import Person
from notifications import outbox


def tell_moderators(subject: str, line: str, path: str) -> None:
    moderators = Person.objects.filter(is_staff=True).exclude(email="")
    outbox.post(
        outbox.Nudge(
            key=f"moderation:{uuid4()}",
            person_id=person_id,
            kind=outbox.Kind.MODERATION,
            title=subject,
            line=line,
            path=path,
        )
        for person_id in moderators.values_list("pk", flat=True)
    )
