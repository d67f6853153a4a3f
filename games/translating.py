"""Phrases in the reader's language."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation

from accounts import formats
from games.rulesets.phrase import (
    PRINTED,
    Names,
    Phrase,
    Translations,
    Typed,
    Value,
    Who,
    numbered,
    spell,
)
from notifications.sentences import Sentence, Words


class Catalog:
    """Django's translations into one language, whichever is active, each looked up only once."""

    def __init__(self, language: str) -> None:
        def cached(translate: Callable[..., str]) -> Callable[..., str]:
            @lru_cache(maxsize=4096)
            def look_up(*message: str | int) -> str:
                with translation.override(language):
                    return translate(*message)

            return look_up

        self.language = language
        self.gettext = cached(translation.gettext)
        self.ngettext = cached(translation.ngettext)
        self.pgettext = cached(translation.pgettext)

    def number(self, amount: int, /) -> str:
        return formats.number(amount, self.language)

    def listed(self, items: Sequence[str], /) -> str:
        return formats.listed(items, self.language)

    def verbatim(self, text: str, /) -> str:
        return text


@cache
def catalog(language: str | None) -> Translations:
    return Catalog(language or settings.LANGUAGE_CODE)


def spoken(phrase: Value, name_of: Names = numbered) -> str:
    """As plain text, fit for a message, a file or the API."""
    return formats.without_soft_hyphens(spell(phrase, name_of, catalog(translation.get_language())))


def printed(text: str) -> str:
    """A name or a line from a game's data. A phrase does this for its own values."""
    return translation.pgettext(PRINTED, text)


def printed_in(languages: Iterable[str], text: str) -> dict[str, str]:
    """By language, what others call something that the reader knows by a different name."""
    names = {language: catalog(language).pgettext(PRINTED, text) for language in languages}
    return {language: name for language, name in names.items() if name != printed(text)}


def stored(value: Value, name_of: Callable[[int], Words] = numbered) -> Words:
    """As the outbox keeps it, to be put into words when it is sent."""
    match value:
        case str():
            return Sentence(key=value, context=PRINTED)
        case int():
            return value
        case Who():
            return value.name or name_of(value.seat)
        case Typed():
            return value.text
        case Phrase():
            values = {key: stored(part, name_of) for key, part in value.values.items()}
            if value.plural is None:
                return Sentence(key=value.template, values=values)
            return Sentence(
                key=value.template, values=values, plural=value.plural, count=value.count
            )
    return [stored(item, name_of) for item in value]
