"""Mail, push and webhooks."""

from email.utils import parseaddr
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from rentparty.settings.core import PUBLIC_URL, PUBLIC_URL_IS_LOCAL
from rentparty.settings.environment import env, kept_secret

_mail = env.email_url_config(env.str("EMAIL_URL", "").strip() or "consolemail://")
EMAIL_IS_PRINTED = _mail["EMAIL_BACKEND"].endswith("console.EmailBackend")
EMAIL_BACKEND = "notifications.console.EmailBackend" if EMAIL_IS_PRINTED else _mail["EMAIL_BACKEND"]
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS"))
EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL"))
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10

EMAIL_DOMAIN = "localhost" if PUBLIC_URL_IS_LOCAL else urlsplit(PUBLIC_URL).hostname
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "").strip() or f"Rent Party <rentparty@{EMAIL_DOMAIN}>"


def _new_vapid_key() -> str:
    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return str(b64urlencode(number.to_bytes(32)))


VAPID_PRIVATE_KEY = env.str("VAPID_PRIVATE_KEY", "") or kept_secret("vapid_key", _new_vapid_key)
_public_key = Vapid.from_string(VAPID_PRIVATE_KEY).public_key
VAPID_PUBLIC_KEY = b64urlencode(
    _public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)
# Whom a push service may contact. Apple refuses one at localhost.
VAPID_SUBJECT = (
    PUBLIC_URL
    if PUBLIC_URL.startswith("https:") and not PUBLIC_URL_IS_LOCAL
    else f"mailto:{parseaddr(DEFAULT_FROM_EMAIL)[1]}"
)

# Players supply these addresses, so the server posts only to known hosts and their subdomains.
PUSH_HOSTS = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
    *env.list("RENTPARTY_PUSH_HOSTS", default=[]),
]
WEBHOOK_HOSTS = [
    "discord.com",
    "discordapp.com",
    "hooks.slack.com",
    *env.list("RENTPARTY_WEBHOOK_HOSTS", default=[]),
]
