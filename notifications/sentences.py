"""A nudge's words as keys and values, which become text only for a reader.

A key is the English sentence itself, with its placeholders. So one that a later release rewords
has merely lost its translation, and goes out in English.
"""

from collections.abc import Callable
from typing import NotRequired, TypeAlias, TypedDict

from django.utils import translation

from accounts import formats

Words: TypeAlias = "str | int | Sentence | list[Words]"
"""A `str` is never translated, and a list reads as "a, b and c"."""


class Sentence(TypedDict):
    key: str
    values: NotRequired[dict[str, Words]]
    plural: NotRequired[str]
    count: NotRequired[int]
    context: NotRequired[str]
    """A name has this, and no values."""


def keyed(key: str, /, **values: Words) -> Sentence:
    """`manage.py translate` finds the text by this function's name."""
    return Sentence(key=key, values=values)


def in_english(words: Words) -> str:
    """It is stored beside the keys, on every move, so it consults no catalog."""
    if isinstance(words, str):
        return words
    return _put(words, "en", _english_template)


def translated(words: Words) -> str:
    text = _put(words, translation.get_language(), _translated_template)
    return formats.without_soft_hyphens(text)


def _put(words: Words, language: str | None, template_of: Callable[[Sentence], str]) -> str:
    if isinstance(words, str):
        return words
    if isinstance(words, int):
        return formats.number(words, language)
    if isinstance(words, list):
        return formats.listed([_put(item, language, template_of) for item in words], language)
    if "values" not in words:
        return template_of(words)
    values = {key: _put(value, language, template_of) for key, value in words["values"].items()}
    return template_of(words).format_map(values)


def _english_template(sentence: Sentence) -> str:
    return sentence["key"] if sentence.get("count", 1) == 1 else sentence["plural"]


def _translated_template(sentence: Sentence) -> str:
    if "plural" in sentence:
        return translation.ngettext(sentence["key"], sentence["plural"], sentence["count"])
    if "context" in sentence:
        return translation.pgettext(sentence["context"], sentence["key"])
    return translation.gettext(sentence["key"])


def rewritten(words: Words, change: Callable[[str], Words]) -> Words:
    """Changes the names and the typed text in them, and never our own sentences."""
    if isinstance(words, str):
        return change(words)
    if isinstance(words, int):
        return words
    if isinstance(words, list):
        return [rewritten(item, change) for item in words]
    if "values" not in words:
        return words if (new := change(words["key"])) == words["key"] else new
    copy = words.copy()
    copy["values"] = {key: rewritten(value, change) for key, value in words["values"].items()}
    return copy
