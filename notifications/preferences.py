"""What a player does about their nudges, from the settings page or from an email."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Person
from notifications import outbox, trouble
from notifications.models import CHOSEN_KINDS, Kind, Preferences

TEST_LIFE = timedelta(minutes=10)


@transaction.atomic
def choose(person: Person, push: Collection[str], mail: Collection[str]) -> None:
    unwanted = {
        "no_push": [kind for kind in CHOSEN_KINDS if kind not in push],
        "no_mail": [kind for kind in CHOSEN_KINDS if kind not in mail],
    }
    Preferences.objects.update_or_create(person=person, defaults=unwanted)
    outbox.reconsider(person=person)


def unsubscribe(person: Person) -> None:
    Preferences.objects.update_or_create(person=person, defaults={"no_mail": list(CHOSEN_KINDS)})


def unsubscribe_token(person: Person) -> str:
    proof = salted_hmac("unsubscribe", f"{person.pk} {person.email}", algorithm="sha256")
    return f"{person.pk}-{proof.hexdigest()[:24]}"


def owner_of(token: str) -> Person | None:
    """A token lasts as long as the address that it was mailed to."""
    number = token.partition("-")[0]
    if not (number.isascii() and number.isdigit() and len(number) < 19):
        return None
    person = Person.objects.filter(pk=int(number)).first()
    return person if person and constant_time_compare(token, unsubscribe_token(person)) else None


@transaction.atomic
def send_test(person: Person) -> None:
    """To every device and the mailbox at once, even one that has bounced."""
    trouble.mail_may_work(person)
    test = outbox.Nudge(
        key=f"test:{person.pk}",
        person_id=person.pk,
        kind=Kind.TEST,
        title=_("Knock, knock"),
        line=_("It works! This is how you’ll hear that it’s your move."),
        path=reverse("nudge_settings"),
        expires_at=timezone.now() + TEST_LIFE,
    )
    outbox.post([test])
