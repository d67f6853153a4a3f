"""Email, in HTML and text, threaded by topic, with one-click unsubscribe (RFC 8058)."""

import re
import smtplib

import css_inline
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import Person
from notifications import preferences
from notifications.models import Delivery, Kind, Status
from notifications.transports import base

# A refusal that is about this server's standing says nothing of the player's address.
_OUR_FAULT = re.compile(rb"5\.7\.\d|5\.1\.[78]|relay|auth|sender|spam|block", re.IGNORECASE)


def send(delivery: Delivery) -> Status:
    person = delivery.notice.person
    assert person is not None
    try:
        compose(delivery, person).send()
    except smtplib.SMTPRecipientsRefused as error:
        code, words = next(iter(error.recipients.values()))
        is_gone = code in (550, 551, 553) and not _OUR_FAULT.search(words)
        status = Status.GONE if is_gone else Status.RETRYING
        raise base.Undelivered(status, f"SMTP {code} for the recipient") from None
    except smtplib.SMTPResponseException as error:
        is_refused = isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
        status = Status.REFUSED if is_refused else Status.RETRYING
        raise base.Undelivered(status, f"{type(error).__name__} {error.smtp_code}") from None
    except OSError as error:
        raise base.Undelivered(Status.RETRYING, type(error).__name__) from None
    return Status.PRINTED if settings.EMAIL_IS_PRINTED else Status.SENT


def compose(delivery: Delivery, person: Person) -> EmailMultiAlternatives:
    notice, site = delivery.notice, settings.PUBLIC_URL
    context = {
        "notice": notice,
        "title": base.title_of(delivery),
        "link": site + (notice.mail_path or notice.path),
        "settings_link": site + reverse("nudge_settings"),
    }
    headers = {
        # The same on a retry, so that a mailbox can drop a repeat.
        "Message-ID": _message_id(f"{delivery.pk} {notice.created_at.timestamp()}"),
        "Auto-Submitted": "auto-generated",
    }
    if notice.deadline:
        when = base.clock_time(notice.deadline, person.zone)
        context["deadline"] = base.deadline_line(when)
    if notice.topic:
        headers["In-Reply-To"] = headers["References"] = _message_id(f"topic {notice.topic}")
    if notice.kind != Kind.MODERATION:
        link = site + reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(person)])
        context["unsubscribe_link"] = link
        headers["List-Unsubscribe"] = f"<{link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    text = render_to_string("email/nudge.txt", context)
    html = css_inline.inline(render_to_string("email/nudge.html", context))
    message = EmailMultiAlternatives(
        base.heading_of(delivery), text, to=[person.email], headers=headers
    )
    message.attach_alternative(html, "text/html")
    return message


def _message_id(name: str) -> str:
    return f"<{salted_hmac(__name__, name).hexdigest()[:24]}@{settings.EMAIL_DOMAIN}>"
