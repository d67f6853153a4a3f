"""Nudges as an email in HTML and text, threaded, with one-click unsubscribe (RFC 8058)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import css_inline
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from accounts.models import Person
from notifications import at_sending, preferences
from notifications.channels import wording
from notifications.models import Delivery, Kind, Notice


class Part(NamedTuple):
    """What a mail says of one nudge."""

    notice: Notice
    title: str
    heading: str
    preface: str
    deadline: str
    postscript: str
    link: str


def compose(delivery: Delivery, person: Person) -> EmailMultiAlternatives:
    context = _part(delivery, person)._asdict()
    return _message([delivery], person, wording.heading_of(delivery), "nudge", context)


def compose_together(batch: Sequence[Delivery], person: Person) -> EmailMultiAlternatives:
    """A section for each game, in the batch's order."""
    by_topic = defaultdict(list)
    for delivery in batch:
        by_topic[delivery.notice.topic or delivery.notice.key].append(_part(delivery, person))
    games, subject = list(by_topic.values()), wording.heading_of(batch[0])
    if others := len(games) - 1:
        subject = ngettext(
            "%(first)s, and %(count)d more game", "%(first)s, and %(count)d more games", others
        ) % {"first": subject, "count": others}
    context = {
        "title": subject,
        "games": games,
        "waiting": sum(any(part.notice.waiting for part in parts) for parts in games),
        "tickets": sum(bool(delivery.notice.mail_path) for delivery in batch),
    }
    return _message(batch, person, subject, "together", context)


def _part(delivery: Delivery, person: Person) -> Part:
    notice = delivery.notice
    when = notice.deadline and wording.clock_time(notice.deadline, person.zone)
    return Part(
        notice=notice,
        title=wording.title_of(delivery),
        heading=wording.heading_of(delivery),
        preface=wording.preface_of(delivery),
        deadline=wording.deadline_line(when) if when else "",
        postscript=at_sending.postscript(notice),
        link=settings.PUBLIC_URL + (notice.mail_path or notice.path),
    )


def _message(
    batch: Sequence[Delivery],
    person: Person,
    subject: str,
    template: str,
    context: dict[str, object],
) -> EmailMultiAlternatives:
    site, headers = settings.PUBLIC_URL, {"Auto-Submitted": "auto-generated", **_threading(batch)}
    context["settings_link"] = site + reverse("nudge_settings")
    if batch[0].notice.kind not in (Kind.MODERATION, Kind.FAULT):
        link = site + reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(person)])
        context["unsubscribe_link"] = link
        headers["List-Unsubscribe"] = f"<{link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    text = render_to_string(f"email/{template}.txt", context)
    html = css_inline.inline(render_to_string(f"email/{template}.html", context))
    message = EmailMultiAlternatives(subject, text, to=[person.email], headers=headers)
    message.attach_alternative(html, "text/html")
    return message


def _threading(batch: Sequence[Delivery]) -> dict[str, str]:
    """A retry of the same nudges has the same id, so that a mailbox can drop the duplicate.

    Several nudges also refer to the ids that each would have had alone. So a retry that has gained
    or lost one, and must not be dropped, at least joins the thread of the first try.
    """
    names = sorted(f"{one.pk} {one.notice.created_at.timestamp()}" for one in batch)
    headers = {"Message-ID": _message_id(" ".join(names))}
    references = [_message_id(name) for name in names] if len(batch) > 1 else []
    topic = batch[0].notice.topic
    if topic and all(one.notice.topic == topic for one in batch):
        headers["In-Reply-To"] = _message_id(f"topic {topic}")
        references.insert(0, headers["In-Reply-To"])
    return headers | ({"References": " ".join(references)} if references else {})


def _message_id(name: str) -> str:
    # Changing this salt would split every mail thread that is under way.
    digest = salted_hmac("notifications.transports.mail", name).hexdigest()
    return f"<{digest[:24]}@{settings.EMAIL_DOMAIN}>"
