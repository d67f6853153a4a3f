"""Phrases as HTML, in which the name of a place on the board is a link to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup, escape

from games.rulesets.phrase import Names, Phrase, Translations

# The board as a list stands in for these stops of the Tab key.
_LINK = Markup('<a class="place-link" href="?{}" tabindex="-1">{}</a>')


@lru_cache(maxsize=4096)
def _as_html(text: str, query: str | None = None) -> str:
    return str(_LINK.format(query, text) if query else escape(text))


@dataclass(frozen=True)
class _Escaping:
    """Gives HTML as plain strings, so that a phrase can put them together as it does text."""

    language: Translations
    places: Mapping[str, str]

    def gettext(self, message: str, /) -> str:
        return _as_html(self.language.gettext(message))

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return _as_html(self.language.ngettext(singular, plural, count))

    def pgettext(self, context: str, message: str, /) -> str:
        return _as_html(self.language.pgettext(context, message), self.places.get(message))

    def number(self, amount: int, /) -> str:
        return self.language.number(amount)

    def listed(self, items: Sequence[str], /) -> str:
        return self.language.listed(items)

    def verbatim(self, text: str, /) -> str:
        return _as_html(text)


def linked(
    phrase: Phrase, name_of: Names, language: Translations, places: Mapping[str, str]
) -> Markup:
    """`places` has the query of each one's sheet. A player who is named after one is not linked."""
    return Markup(phrase.render(name_of, _Escaping(language, places)))
