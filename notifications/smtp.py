"""Hands mail to the mail server. Django's own backend greets it with this machine's hostname."""

import smtplib
import ssl
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from email.policy import compat32
from uuid import uuid4

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

# At the usual 78, a long link is folded straight after its header's colon, which breaks DKIM with
# some signers. RFC 5322 allows 998.
_POLICY = compat32.clone(max_line_length=998, mangle_from_=False)


class EmailBackend(BaseEmailBackend):
    connection: smtplib.SMTP | None = None

    def open(self) -> bool:
        if self.connection:
            return False
        self.connection = _connect()
        return True

    def close(self) -> None:
        connection, self.connection = self.connection, None
        if connection:
            # The mail has been taken by now, so a failed goodbye must not cause a repeat.
            with suppress(OSError):
                connection.quit()
            connection.close()

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        with ExitStack() as stack:
            if self.open():
                stack.callback(self.close)
            assert self.connection is not None
            for mail in email_messages:
                own_id = f"<{uuid4().hex}@{settings.EMAIL_DOMAIN}>"
                mail.extra_headers.setdefault("Message-ID", own_id)
                message = mail.message()
                message.policy = _POLICY
                self.connection.send_message(message)
        return len(email_messages)


def _connect() -> smtplib.SMTP:
    where = (settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_GREETING)
    timeout = settings.EMAIL_TIMEOUT
    connection = (
        smtplib.SMTP_SSL(*where, timeout=timeout, context=ssl.create_default_context())
        if settings.EMAIL_USE_SSL
        else smtplib.SMTP(*where, timeout=timeout)
    )
    with ExitStack() as on_failure:
        on_failure.callback(connection.close)
        if settings.EMAIL_USE_TLS:
            connection.starttls(context=ssl.create_default_context())
        if settings.EMAIL_HOST_USER and settings.EMAIL_HOST_PASSWORD:
            connection.login(settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD)
        on_failure.pop_all()
    return connection
