"""Whole numbers as people type them. What could mean two numbers is refused, never guessed at."""

import re
import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts import formats
from games.errors import Invalid

LONGEST_TEXT = 60
MOST_DIGITS = 9

_PARTS = re.compile(r"(?P<before>[^\d.,٫]*)(?P<number>.*\d(?:[.,][-–—]*)?)(?P<after>\D*)")
# Thousands, set apart by any one of the world's marks for it, and in India's way too. Amounts are
# whole, so three digits after a mark are thousands, and one or two are a fraction.
_NUMBER = re.compile(
    r"""(?P<whole> \d* | (?!0)\d{1,3} (?P<mark>[,.'’ ٬،_])
                         (?:(?:\d\d(?P=mark))*|(?:\d{3}(?P=mark))*) \d{3} )
        (?: (?!(?P=mark)) [.,٫] (?P<fraction> \d{0,2} | [-–—]+ ) )?""",
    re.VERBOSE,
)
_SIGNS = "-−–—("


def read_amount(typed: str, field: str = "", unit: str = "bucks") -> int:
    """It may come with its `unit`: "bucks" for any money, "percent", "rounds" or none."""
    try:
        return _read(typed, unit)
    except Invalid as refusal:
        refusal.field = field
        raise


def amount_in(form: QueryDict, name: str) -> int:
    """A field that may be left empty, for 0."""
    typed = form.get(name, "")
    return read_amount(typed, name) if typed.strip() else 0


def _read(typed: str, unit: str) -> int:
    if len(typed := typed.strip()) > LONGEST_TEXT:
        raise Invalid(_("That is too long to be a number. Type digits only, such as 120."))
    text = _plain(typed)
    if not text:
        raise Invalid(_("Type a number first."))
    values = {"typed": text}
    parts = _PARTS.fullmatch(text)
    number = parts and _NUMBER.fullmatch(parts["number"])
    if parts and any(sign in parts["before"] + parts["after"] for sign in _SIGNS):
        raise Invalid(
            _("“%(typed)s” reads as less than 0. Type digits only, such as 120.") % values
        )
    if not (parts and number) or re.search("[1-9]", number["fraction"] or ""):
        message = _("“%(typed)s” is not a whole number. Type digits only, such as 120.")
        raise Invalid(message % values)
    for extra in parts["before"].replace("+", "", 1).strip(), parts["after"].strip(" ."):
        if extra and not _is_unit(extra, unit):
            message = _("We can’t read the “%(extra)s” in “%(typed)s”. Type the number in digits.")
            raise Invalid(message % (values | {"extra": extra}))
    digits = re.sub(r"\D", "", number["whole"]).lstrip("0")
    mark = formats.decimal_mark()
    # The reader's own decimal mark, once, may be a fraction or another country's thousands.
    if number["whole"].count(mark) == 1 and number["fraction"] is None:
        message = _("“%(typed)s” could be a fraction or %(digits)s. Type digits only.")
        raise Invalid(message % (values | {"digits": digits}))
    if len(digits) > MOST_DIGITS:
        raise Invalid(_("That number is too large."))
    return int(digits or 0)


def _plain(typed: str) -> str:
    """With ASCII digits and single spaces, and without what cannot be seen."""
    characters = []
    for character in typed:
        kind = unicodedata.category(character)
        if kind == "Nd":
            characters.append(str(int(character)))
        elif kind == "No":  # Normalizing would make 52 of 5².
            characters.append(character)
        elif kind == "Cc" and not character.isspace():
            characters.append("\N{REPLACEMENT CHARACTER}")
        elif kind not in ("Cf", "Cs"):
            characters.append(unicodedata.normalize("NFKC", character))
    return " ".join("".join(characters).split())


def _is_unit(text: str, unit: str) -> bool:
    if unit == "bucks" and len(text) == 1 and unicodedata.category(text) == "Sc":
        return text != "¢"
    words = {
        # Translators: The words that may be typed with a sum of money, set apart by spaces.
        "bucks": "r$ " + _("buck bucks rent dollar dollars usd"),
        "percent": "% ٪ " + _("percent"),
        # Translators: The same, for a count of rounds or turns.
        "rounds": _("round rounds turn turns"),
    }
    return text.casefold() in words.get(unit, "").casefold().split()


def number_in(query: QueryDict, name: str) -> int:
    """A page or an id in an address that we made. Anything else reads as 0."""
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class AmountField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(
        self, *, max_value: int, min_value: int = 0, unit: str = "bucks", **options: Any
    ) -> None:
        super().__init__(**options)
        self.min_value, self.max_value, self.unit = min_value, max_value, unit

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return read_amount(str(value), unit=self.unit)
        except Invalid as error:
            raise forms.ValidationError(error.message) from error

    def validate(self, value: int | None) -> None:
        if self.required if value is None else not self.min_value <= value <= self.max_value:
            bounds = {
                "least": formats.number(self.min_value),
                "most": formats.number(self.max_value),
            }
            raise forms.ValidationError(_("Type a number from %(least)s to %(most)s.") % bounds)
