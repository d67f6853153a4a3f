"""Phrases in the reader's language."""

from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import trans_real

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
