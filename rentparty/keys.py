"""Whether the keys at hand are those that the database's people signed in and subscribed with."""

import hashlib

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Model

from accounts.models import Person
from notifications.models import Device
from rentparty.models import KeyFingerprint
from rentparty.settings.environment import text
from rentparty.settings.folder import KEYS

_AT_STAKE: dict[str, tuple[type[Model], str]] = {
    "SECRET_KEY": (Person, "every sign-in and link would end, and guests would lose their seats"),
    "VAPID_PRIVATE_KEY": (Device, "push would stop for each browser until its next visit"),
}


def require_unchanged() -> None:
    """It works on a database of any release, and changes nothing."""
    recorded = {}
    if _has_rows(KeyFingerprint):
        recorded = dict(KeyFingerprint.objects.values_list("setting", "sha256"))
    for setting, (dependents, loss) in _AT_STAKE.items():
        if setting in recorded:
            has_changed = recorded[setting] != _fingerprint(setting)
        else:
            has_changed = setting == "SECRET_KEY" and _is_last_session_unreadable()
        if has_changed and _has_rows(dependents):
            file = settings.DATA_DIR / KEYS[setting].file
            what = f"{setting} is set to another" if text(setting) else f"{file} is a new"
            raise CommandError(
                f"{what} key, not the one that this database was used with, so {loss}."
                f" Put the old one back: a backup has it in manifest.json, as {setting}."
                " If it is gone for good, run `serve --accept-new-keys` once."
            )


def record() -> None:
    for setting in KEYS:
        KeyFingerprint.objects.update_or_create(
            setting=setting, defaults={"sha256": _fingerprint(setting)}
        )


def _fingerprint(setting: str) -> str:
    return hashlib.sha256(getattr(settings, setting).encode()).hexdigest()


def _is_last_session_unreadable() -> bool:
    """A database from before fingerprints still has sessions, which are signed with the key."""
    if not _has_rows(Session):
        return False
    return not any(one.get_decoded() for one in Session.objects.order_by("-expire_date")[:3])


def _has_rows(model: type[Model]) -> bool:
    is_there = model._meta.db_table in connection.introspection.table_names()
    return is_there and model._base_manager.exists()
