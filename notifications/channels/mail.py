"""Email: who can get it, handing it to the relay, and what follows a bounce."""

import smtplib
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Exists, OuterRef, Q
from django.utils.encoding import force_bytes
from django.utils.translation import gettext_lazy

from accounts.models import Person
from notifications import trouble
from notifications.channels import smtp_replies
from notifications.channels.base import Channel, Undelivered
from notifications.channels.mail_messages import compose, compose_together
from notifications.models import Delivery, Preferences, Status
from notifications.sentences import keyed


class Mail(Channel):
    key = "mail"
    label = settings_column = gettext_lazy("Email")
    # Sending takes a dozen round trips, each with its own timeout.
    lease = timedelta(seconds=150)
    # So many of the longest nudges stay under the 102 kB at which Gmail cuts a message short.
    most_together = 25
    settings_template = "notifications/_mail_settings.html"

    def objection(self, person: Person) -> Status | None:
        if not person.email:
            return Status.NO_ADDRESS
        return Status.GONE if Preferences.of(person).bounced_address == person.email else None

    def reaches(self) -> Q:
        if settings.EMAIL_IS_PRINTED:
            return super().reaches()
        bounced = Preferences.objects.filter(pk=OuterRef("pk"), bounced_address=OuterRef("email"))
        return Q(~Exists(bounced)) & ~Q(email="")

    def send(self, delivery: Delivery) -> Status:
        assert delivery.notice.person is not None
        return _hand_over(compose(delivery, delivery.notice.person))

    def send_together(self, batch: Sequence[Delivery]) -> Status:
        assert batch[0].notice.person is not None
        return _hand_over(compose_together(batch, batch[0].notice.person))

    def switch_off(self, delivery: Delivery) -> None:
        person = delivery.notice.person
        assert person is not None
        Preferences.objects.update_or_create(
            person=person, defaults={"bounced_address": person.email}
        )
        line = keyed(
            "Mail to {address} came back, so we’ve stopped. Is that address right?",
            address=person.email,
        )
        trouble.tell(person.pk, self.key, keyed("Your email isn’t arriving"), line)

    def switch_on(self, person: Person) -> None:
        Preferences.objects.filter(person=person).update(bounced_address="")
        trouble.clear(person, self.key)

    def page_context(self, person: Person) -> dict[str, object]:
        bounces = self.objection(person) == Status.GONE
        return {"mail_bounces": bounces, "mail_is_printed": settings.EMAIL_IS_PRINTED}


def _hand_over(message: EmailMessage) -> Status:
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        raise smtp_replies.of_recipient(*next(iter(error.recipients.values()))) from None
    except smtplib.SMTPDataError as error:
        failure = smtp_replies.of_message(error.smtp_code, force_bytes(error.smtp_error))
        failure.may_be_the_words = error.smtp_code >= 500 and not failure.is_theirs
        raise failure from None
    except smtplib.SMTPResponseException as error:
        why = f"{type(error).__name__} {error.smtp_code}"
        raise Undelivered(Status.RETRYING, why) from None
    except OSError as error:
        raise Undelivered(Status.RETRYING, type(error).__name__) from None
    return Status.PRINTED if settings.EMAIL_IS_PRINTED else Status.SENT
