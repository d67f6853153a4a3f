"""Whole numbers as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.errors import Invalid

# Thousands, set apart by any of the world's marks for it. "1,2" and "1.50" are not guessed at.
_GROUPED = re.compile(r"\d{1,3}(?:[,.'’ ٬_]\d{3})+")


def read_amount(typed: str) -> int:
    text = " ".join(unicodedata.normalize("NFKC", typed[:40]).split())
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if not text.isdecimal():
        message = _("“%(typed)s” is not a whole number. Type digits only, such as 120.")
        raise Invalid(message % {"typed": "".join(filter(str.isprintable, text))})
    if len(text) > 9:
        raise Invalid(_("That number is too large."))
    return int(text)


def number_in(query: QueryDict, name: str) -> int:
    """A page or an id in an address that we made. Anything else reads as 0."""
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class AmountField(forms.IntegerField):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return read_amount(str(value))
        except Invalid as error:
            raise forms.ValidationError(error.message) from error
