"""Sentences that stay untranslated and nameless until someone reads them.

Import `phrase` as `_` and `plural` as `ngettext`, so that `manage.py translate` finds the text.
"""

from collections.abc import Callable, Sequence
from gettext import NullTranslations
from typing import Protocol, TypeAlias

from msgspec import Struct


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


ENGLISH: Translations = NullTranslations()
PRINTED = "printed"
"""The context in which the names on a board or a card are translated."""


class Who(Struct, frozen=True):
    """Stands for the name of whoever sits in a seat."""

    seat: int


Value: TypeAlias = "str | int | Who | Phrase | Sequence[Value]"
Names: TypeAlias = Callable[[int], str]


def numbered(seat: int) -> str:
    return f"Seat {seat}"


class Phrase(Struct, frozen=True):
    """A `str.format` template and its values. A sequence reads as "a, b and c"."""

    template: str
    values: dict[str, Value] = {}
    plural: str | None = None
    count: int = 1

    def render(self, name_of: Names = numbered, language: Translations = ENGLISH) -> str:
        if self.plural is None:
            template = language.gettext(self.template)
        else:
            template = language.ngettext(self.template, self.plural, self.count)
        return template.format_map(
            {key: spell(value, name_of, language) for key, value in self.values.items()}
        )


def phrase(template: str, /, **values: Value) -> Phrase:
    return Phrase(template, values)


def plural(one: str, many: str, count: int, /, **values: Value) -> Phrase:
    return Phrase(one, {"count": count, **values}, many, count)


_ = phrase


def spell(value: Value, name_of: Names, language: Translations) -> str:
    match value:
        case str():
            return language.pgettext(PRINTED, value)
        case int():
            return f"{value:,}"
        case Who():
            return name_of(value.seat)
        case Phrase():
            return value.render(name_of, language)
    items = [spell(item, name_of, language) for item in value]
    if len(items) < 2:
        return "".join(items)
    joined = _("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])
    return joined.render(name_of, language)
