"""Sentences that stay untranslated and nameless until someone reads them.

Import `phrase` as `_` and `plural` as `ngettext`, so that `manage.py translate` finds the text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from gettext import NullTranslations
from typing import Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def number(self, amount: int, /) -> str: ...
    def listed(self, items: Sequence[str], /) -> str: ...
    def verbatim(self, text: str, /) -> str: ...


class _English(NullTranslations):
    """For where there is no Django, such as the referee."""

    def number(self, amount: int, /) -> str:
        return f"{amount:,}"

    def listed(self, items: Sequence[str], /) -> str:
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def verbatim(self, text: str, /) -> str:
        return text


ENGLISH: Translations = _English()
PRINTED = "printed"
"""The context in which the names on a board or a card are translated."""
ON_THE_BOARD = "on the board"
"""The context of a space's label, which may be one word of its name."""


class Who(Struct, frozen=True):
    """Stands for the name of whoever sits in a seat."""

    seat: int
    name: str = ""
    """Only for someone who no longer does. See `with_names`."""


class Typed(Struct, frozen=True):
    """What a person wrote, such as a name. A plain `str` is looked up among the printed names."""

    text: str


Value: TypeAlias = "str | int | Who | Typed | Phrase | Sequence[Value]"
Names: TypeAlias = Callable[[int], str]
FormerNames: TypeAlias = Callable[[int], Mapping[int, str]]
"""From a move's number to who played then, for the seats that have changed hands since."""


def numbered(seat: int) -> str:
    return f"Seat {seat}"


class Phrase(Struct, frozen=True):
    """A `str.format` template and its values. A sequence reads as "a, b and c"."""

    template: str
    values: dict[str, Value] = {}
    plural: str | None = None
    count: int = 1
    versions: "dict[int, Phrase]" = {}
    """By seat, the whole sentence as it is said to them."""

    def to(self, seat: int | str | None, version: "Phrase") -> "Phrase":
        """Adds a seat's own version, which has these values too. Anyone else has none."""
        return self.to_each([seat], version) if isinstance(seat, int) else self

    def to_each(self, seats: Iterable[int], version: "Phrase") -> "Phrase":
        versions = self.versions | dict.fromkeys(seats, version)
        return Phrase(self.template, self.values, self.plural, self.count, versions)

    def for_reader(self, reader: int | None) -> "Phrase":
        """No reader is a spectator, or a device that is passed around."""
        if reader is None or (own := self.versions.get(reader)) is None:
            return self
        return Phrase(own.template, self.values | own.values, own.plural, own.count)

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


def for_each_reader(seats: Iterable[int], word: Callable[[int | None], Phrase]) -> Phrase:
    """For a sentence with parts that depend on who reads it."""
    said = word(None)
    for seat in seats:
        said = said.to(seat, word(seat))
    return said


def joined(phrases: Sequence[Phrase], gap: str = " ") -> Phrase:
    """Whole sentences, one after another, each with its versions."""
    if len(phrases) == 1:
        return phrases[0]
    names = [f"part{place}" for place in range(len(phrases))]
    template = gap.join(f"{{{name}}}" for name in names)

    def word(reader: int | None) -> Phrase:
        parts = [part.for_reader(reader) for part in phrases]
        return Phrase(template, dict(zip(names, parts, strict=True)))

    return for_each_reader({seat: None for part in phrases for seat in part.versions}, word)


def with_names(sentence: Phrase, names: Mapping[int, str]) -> Phrase:
    """For what happened before these seats changed hands. Nobody there now reads it as “you”."""

    def named(value: Value) -> Value:
        match value:
            case str() | int() | Typed():
                return value
            case Who(seat):
                return Who(seat, names.get(seat, value.name))
            case Phrase():
                return with_names(value, names)
        return [named(item) for item in value]

    if not names:
        return sentence
    return replace(
        sentence,
        values={key: named(value) for key, value in sentence.values.items()},
        versions={
            seat: with_names(own, names)
            for seat, own in sentence.versions.items()
            if seat not in names
        },
    )


def spell(value: Value, name_of: Names, language: Translations) -> str:
    match value:
        case str():
            return language.pgettext(PRINTED, value)
        case int():
            return language.number(value)
        case Who():
            return language.verbatim(value.name or name_of(value.seat))
        case Typed():
            return language.verbatim(value.text)
        case Phrase():
            return value.render(name_of, language)
    return language.listed([spell(item, name_of, language) for item in value])
