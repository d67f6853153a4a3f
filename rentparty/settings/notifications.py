"""Mail, push and webhooks."""

import os
import re
from email.utils import parseaddr
from urllib.parse import urlsplit

import environ
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from rentparty.settings.address import PUBLIC_URL, PUBLIC_URL_IS_LOCAL
from rentparty.settings.environment import names, refuse, text, url
from rentparty.settings.folder import kept_key

_mail_url = url(
    "EMAIL_URL",
    ("smtp", "smtps", "smtp+tls", "smtp+ssl"),
    "smtp+tls://user:password@smtp.example.org:587",
    "consolemail",
    "filemail",
)
_mail = environ.Env.email_url_config(text("EMAIL_URL") if _mail_url else "consolemail://")
_scheme = _mail_url.scheme if _mail_url else "consolemail"
EMAIL_IS_PRINTED = _scheme == "consolemail"
"""There is no mail server."""
# Mail holds sign-in codes and move links, and what is not printed on a terminal is kept in a log.
EMAIL_IS_DROPPED = not (_mail_url or PUBLIC_URL_IS_LOCAL or os.isatty(1))
"""There is no mail server, and no safe place to print either."""
if EMAIL_IS_DROPPED:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
elif EMAIL_IS_PRINTED:
    EMAIL_BACKEND = "notifications.console.EmailBackend"
elif _scheme == "filemail":
    EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
else:
    EMAIL_BACKEND = "notifications.smtp.EmailBackend"
# django-environ takes smtps for STARTTLS, which is right only on the ports that are meant for it.
if _scheme == "smtps" and _mail["EMAIL_PORT"] not in (25, 587, 2525, 2587):
    _mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS"))
EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL"))
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10

EMAIL_DOMAIN = "localhost" if PUBLIC_URL_IS_LOCAL else urlsplit(PUBLIC_URL).hostname
DEFAULT_FROM_EMAIL = text("EMAIL_FROM", f"Rent Party <rentparty@{EMAIL_DOMAIN}>")
_sender = parseaddr(DEFAULT_FROM_EMAIL)[1]
if text("EMAIL_FROM") and not (
    re.fullmatch(r"[^@\s]+@[^@\s]+", _sender) and DEFAULT_FROM_EMAIL.isprintable()
):
    refuse("EMAIL_FROM must look like Rent Party <games@example.org>.")
# Strict relays want a full domain name or an address in brackets (RFC 5321, 4.1.4).
_full_names = (
    name
    for name in (EMAIL_DOMAIN or "", _sender.rpartition("@")[2].lower())
    if re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]*", name)
)
EMAIL_GREETING = next(_full_names, "[127.0.0.1]")

VAPID_PRIVATE_KEY = kept_key("VAPID_PRIVATE_KEY")
_public_key = Vapid.from_string(VAPID_PRIVATE_KEY).public_key
VAPID_PUBLIC_KEY = b64urlencode(
    _public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)
# Whom a push service may contact. Apple refuses one at localhost.
VAPID_SUBJECT = (
    PUBLIC_URL
    if PUBLIC_URL.startswith("https:") and not PUBLIC_URL_IS_LOCAL
    else f"mailto:{_sender}"
)


def _hosts(setting: str) -> list[str]:
    hosts = names(setting)
    if not all(re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?", host) for host in hosts):
        refuse(f"{setting} must be a list such as one.example.org, two.example.org:8443.")
    return hosts


# Players supply these addresses, so the server posts only to known hosts and their subdomains.
_exact_push_hosts = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    *_hosts("RENTPARTY_PUSH_HOSTS"),
]
PUSH_HOSTS = [*_exact_push_hosts, "push.apple.com", "notify.windows.com"]
REAL_PUSH_HOSTS = [*_exact_push_hosts, "web.push.apple.com"]
"""These are known to exist, while a subdomain could be made up."""
WEBHOOK_HOSTS = [
    "discord.com",
    "discordapp.com",
    "hooks.slack.com",
    *_hosts("RENTPARTY_WEBHOOK_HOSTS"),
]
