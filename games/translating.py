"""Phrases in the reader's language."""

from collections.abc import Callable
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation

from games.rulesets.phrase import PRINTED, Names, Phrase, Translations, numbered


class Catalog:
    """Django's translations into one language, whichever is active, each looked up only once."""

    def __init__(self, language: str) -> None:
        def cached(translate: Callable[..., str]) -> Callable[..., str]:
            @lru_cache(maxsize=4096)
            def look_up(*message: str | int) -> str:
                with translation.override(language):
                    return translate(*message)

            return look_up

        self.gettext = cached(translation.gettext)
        self.ngettext = cached(translation.ngettext)
        self.pgettext = cached(translation.pgettext)


@cache
def catalog(language: str | None) -> Translations:
    return Catalog(language or settings.LANGUAGE_CODE)


def spoken(phrase: Phrase, name_of: Names = numbered) -> str:
    return phrase.render(name_of, translation)


def printed(text: str) -> str:
    """A name or a line from a game's data. A phrase does this for its own values."""
    return translation.pgettext(PRINTED, text)
