"""Sign-in."""

from typing import Any

from rentparty.settings.environment import flag, refuse, text

AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["accounts.backends.PersonBackend", "accounts.backends.LinkBackend"]
LOGIN_URL = "sign_in"
SESSION_COOKIE_AGE = 365 * 24 * 3600

GUESTS_ALLOWED = flag("RENTPARTY_GUESTS", True)
SIGNUP = text("RENTPARTY_SIGNUP", "open").lower()
if SIGNUP not in ("open", "invite"):
    refuse("RENTPARTY_SIGNUP must be open or invite.")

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
_google = {"client_id": text("GOOGLE_CLIENT_ID"), "secret": text("GOOGLE_CLIENT_SECRET")}
if all(_google.values()):
    SOCIALACCOUNT_PROVIDERS["google"]["APP"] = _google
elif any(_google.values()):
    refuse("Set both GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET, or neither.")
