"""Sign-in."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from rentparty.settings.environment import env

AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["accounts.backends.PersonBackend", "accounts.backends.LinkBackend"]
LOGIN_URL = "sign_in"
SESSION_COOKIE_AGE = 365 * 24 * 3600
# Addresses are unique, but by a constraint that leaves out guests, who have none.
SILENCED_SYSTEM_CHECKS = ["auth.W004"]

GUESTS_ALLOWED = env.bool("RENTPARTY_GUESTS", True)
SIGNUP = env.str("RENTPARTY_SIGNUP", "").strip().lower() or "open"
if SIGNUP not in ("open", "invite"):
    raise ImproperlyConfigured("RENTPARTY_SIGNUP must be open or invite.")

ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
SOCIALACCOUNT_ADAPTER = "accounts.views.google.GoogleAdapter"
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {
    "google": {
        "SCOPE": ["openid", "email", "profile"],
        "AUTH_PARAMS": {"prompt": "select_account"},
        "OAUTH_PKCE_ENABLED": True,
    }
}
_google = {
    "client_id": env.str("GOOGLE_CLIENT_ID", "").strip(),
    "secret": env.str("GOOGLE_CLIENT_SECRET", "").strip(),
}
if all(_google.values()):
    SOCIALACCOUNT_PROVIDERS["google"]["APP"] = _google
elif any(_google.values()):
    raise ImproperlyConfigured("Set both GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET, or neither.")
