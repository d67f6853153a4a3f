"""Mail about an account itself, which is sent at once and never through the outbox."""

import logging
from typing import Any

import css_inline
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


def compose(address: str, subject: str, template: str, **facts: Any) -> EmailMultiAlternatives:
    facts["site"] = settings.PUBLIC_URL
    mail = EmailMultiAlternatives(
        subject,
        render_to_string(f"accounts/email/{template}.txt", facts),
        to=[address],
        headers={"Auto-Submitted": "auto-generated"},
    )
    html = render_to_string(f"accounts/email/{template}.html", facts)
    mail.attach_alternative(css_inline.inline(html), "text/html")
    return mail


def tell_old_address(old: str, new: str) -> None:
    """The change stands even if this fails: a dead mailbox is a common reason for it."""
    try:
        compose(old, _("Your Rent Party address was changed"), "address_changed", new=new).send()
    except (OSError, ValueError) as error:
        logger.warning("An old address could not be told of a change: %s", type(error).__name__)
