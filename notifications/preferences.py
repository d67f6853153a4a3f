"""What a player does about their nudges, from the settings page or from an email."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Person
from notifications import outbox
from notifications.channels import registry
from notifications.models import CHOSEN_KINDS, Kind, Preferences
from notifications.sentences import keyed

TEST_LIFE = timedelta(minutes=10)


@transaction.atomic
def choose(person: Person, wanted: Mapping[str, Collection[str]]) -> None:
    """Takes the kinds that they want, by channel key. Other channels stay as they were."""
    _store(person, wanted)
    outbox.reconsider(person=person)


def unsubscribe(person: Person, channel: str) -> None:
    _store(person, {channel: ()})


@transaction.atomic
def _store(person: Person, wanted: Mapping[str, Collection[str]]) -> None:
    stored, _created = Preferences.objects.select_for_update().get_or_create(person=person)
    for channel, kinds in wanted.items():
        stored.unwanted_kinds[channel] = [kind for kind in CHOSEN_KINDS if kind not in kinds]
    stored.save(update_fields=["unwanted_kinds"])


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
    """A test goes by every channel at once, even to an address that has bounced."""
    for channel in registry.channels().values():
        channel.switch_on(person)
    outbox.reconsider(person=person)
    test = outbox.Nudge(
        key=f"test:{person.pk}",
        person_id=person.pk,
        kind=Kind.TEST,
        title=keyed("Knock, knock"),
        line=keyed("It works! This is how you’ll hear that it’s your move."),
        path=reverse("nudge_settings"),
        expires_at=timezone.now() + TEST_LIFE,
    )
    outbox.post([test])
