"""Sign-in."""

AUTH_USER_MODEL = "accounts.Person"
