"""Phrases in the reader's language, and the errors that carry them to a page or the API."""

from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import trans_real

from accounts.errors import Refused
from games.rulesets.base import Refusal
from games.rulesets.phrase import PRINTED, Names, Phrase, Translations, numbered


class Catalog:
    """One language's translations. Django's own look through every app's for each message."""

    def __init__(self, language: str) -> None:
        found = trans_real.translation(language)
        remembered = lru_cache(maxsize=4096)
        self.gettext, self.pgettext = remembered(found.gettext), remembered(found.pgettext)
        self.ngettext = remembered(found.ngettext)


@cache
def catalog(language: str | None) -> Translations:
    """Held directly, since looking up the active language costs more than translating."""
    return Catalog(language or settings.LANGUAGE_CODE)


def spoken(phrase: Phrase, name_of: Names = numbered) -> str:
    return phrase.render(name_of, translation)


def printed(text: str) -> str:
    """A name or a line from a game's data. A phrase does this for its own values."""
    return translation.pgettext(PRINTED, text)


class Illegal(Refused):
    code = "illegal"
    status = 409


class Stale(Illegal):
    code = "stale"


class Repeated(Illegal):
    code = "repeated"


class Invalid(Refused):
    code = "invalid"
    status = 400


class NotFound(Refused):
    code = "not_found"
    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("There is no such table, or you have no place at it."))


def refused(refusal: Refusal, name_of: Names = numbered) -> Refused:
    kind = {"stale": Stale, "invalid": Invalid}.get(refusal.code, Illegal)
    return kind(spoken(refusal.reason, name_of))
