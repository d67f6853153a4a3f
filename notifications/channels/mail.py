"""Email, in HTML and text, threaded by topic, with one-click unsubscribe (RFC 8058)."""

import smtplib
from datetime import timedelta

import css_inline
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db.models import Exists, OuterRef, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Person
from notifications import preferences, trouble
from notifications.channels import smtp_replies, wording
from notifications.channels.base import Channel, Undelivered
from notifications.models import Delivery, Kind, Preferences, Status


class Mail(Channel):
    key = "mail"
    label = settings_column = gettext_lazy("Email")
    # Sending takes a dozen round trips, each with its own timeout.
    lease = timedelta(seconds=150)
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
        person = delivery.notice.person
        assert person is not None
        try:
            compose(delivery, person).send()
        except smtplib.SMTPRecipientsRefused as error:
            raise smtp_replies.of_recipient(*next(iter(error.recipients.values()))) from None
        except smtplib.SMTPDataError as error:
            raise smtp_replies.of_message(error.smtp_code, force_bytes(error.smtp_error)) from None
        except smtplib.SMTPResponseException as error:
            why = f"{type(error).__name__} {error.smtp_code}"
            raise Undelivered(Status.RETRYING, why) from None
        except OSError as error:
            raise Undelivered(Status.RETRYING, type(error).__name__) from None
        return Status.PRINTED if settings.EMAIL_IS_PRINTED else Status.SENT

    def switch_off(self, delivery: Delivery) -> None:
        person = delivery.notice.person
        assert person is not None
        Preferences.objects.update_or_create(
            person=person, defaults={"bounced_address": person.email}
        )
        line = _("Mail to %(address)s came back, so we’ve stopped. Is that address right?")
        line %= {"address": person.email}
        trouble.tell(person.pk, self.key, _("Your email isn’t arriving"), line)

    def switch_on(self, person: Person) -> None:
        Preferences.objects.filter(person=person).update(bounced_address="")
        trouble.clear(person, self.key)

    def page_context(self, person: Person) -> dict[str, object]:
        bounces = self.objection(person) == Status.GONE
        return {"mail_bounces": bounces, "mail_is_printed": settings.EMAIL_IS_PRINTED}


def compose(delivery: Delivery, person: Person) -> EmailMultiAlternatives:
    notice, site = delivery.notice, settings.PUBLIC_URL
    context = {
        "notice": notice,
        "title": wording.title_of(delivery),
        "link": site + (notice.mail_path or notice.path),
        "settings_link": site + reverse("nudge_settings"),
    }
    headers = {
        # A retry has the same id, so that a mailbox can drop the duplicate.
        "Message-ID": _message_id(f"{delivery.pk} {notice.created_at.timestamp()}"),
        "Auto-Submitted": "auto-generated",
    }
    if notice.deadline:
        when = wording.clock_time(notice.deadline, person.zone)
        context["deadline"] = wording.deadline_line(when)
    if notice.topic:
        headers["In-Reply-To"] = headers["References"] = _message_id(f"topic {notice.topic}")
    if notice.kind not in (Kind.MODERATION, Kind.FAULT):
        link = site + reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(person)])
        context["unsubscribe_link"] = link
        headers["List-Unsubscribe"] = f"<{link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    text = render_to_string("email/nudge.txt", context)
    html = css_inline.inline(render_to_string("email/nudge.html", context))
    message = EmailMultiAlternatives(
        wording.heading_of(delivery), text, to=[person.email], headers=headers
    )
    message.attach_alternative(html, "text/html")
    return message


def _message_id(name: str) -> str:
    # Changing this salt would split every mail thread that is under way.
    digest = salted_hmac("notifications.transports.mail", name).hexdigest()
    return f"<{digest[:24]}@{settings.EMAIL_DOMAIN}>"
