"""Names, messages and addresses as people type them, made safe to store and show."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

NAME_LIMIT = 24
ADDRESS_LIMIT = 254

# Embeddings, overrides and isolates reorder the text around them.
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Letters and symbols that are drawn as nothing: Hangul fillers, blank Braille, a null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_MOST_STACKED_MARKS = 8
_NO_NAME = gettext_lazy("Enter a name that the other players can see.")


def clean_text(text: str, limit: int) -> str:
    """One line of at most `limit` characters, or "" if nothing in it can be seen."""
    too_long = ValidationError(
        _("Use at most %(limit)d characters.") % {"limit": limit}, code="too_long"
    )
    # Normalizing is quadratic in stacked accents, so very long text is refused first.
    if len(text) > 4 * limit + 1000:
        raise too_long
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > limit:
        raise too_long
    kinds = [unicodedata.category(character) for character in text]
    if "Cc" in kinds or "Cs" in kinds or _REORDERING.search(text):
        raise ValidationError(
            _("That has a hidden control character in it. Try typing it instead of pasting."),
            code="control",
        )
    classes = "".join(kind[0] for kind in kinds)
    if "M" * (_MOST_STACKED_MARKS + 1) in classes:
        raise ValidationError(_("That has too many accents on one letter."), code="stacked")
    return text if any(map(is_visible, text)) else ""


def is_visible(character: str) -> bool:
    kind = unicodedata.category(character)
    # Emoji newer than this Python's tables are unassigned to it.
    is_emoji = "\U0001f000" <= character <= "\U0001faff"
    return is_emoji or (kind[0] in "LNPS" and character not in _BLANKS)


def run_on(*letters: str) -> bool:
    """Whether these are all of one word. Only scripts with capitals are sure to have spaces."""
    return all(one.isdigit() or one.lower() != one.upper() for one in letters)


def clean_name(text: str) -> str:
    if name := clean_text(text, NAME_LIMIT):
        return name
    raise ValidationError(_NO_NAME, code="required")


def clean_address(text: str) -> str:
    """An email address in the one form in which addresses are stored and compared."""
    invalid = ValidationError(_("Enter an email address, like ada@example.org."), code="invalid")
    if len(text) > 2 * ADDRESS_LIMIT:
        raise invalid
    typed = "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    mailbox, at, domain = unicodedata.normalize("NFKC", typed).lower().rpartition("@")
    try:
        address = mailbox + at + domain.encode("idna").decode()
        validate_email(address)
    except (UnicodeError, ValidationError):
        raise invalid from None
    # Quoted, bracketed or encoded parts pass the validator, yet can be delivered elsewhere.
    is_odd = not address.isascii() or any(mark in address for mark in ('"', "[", "=?"))
    if is_odd or len(address) > ADDRESS_LIMIT:
        raise invalid
    return address


class NameField(forms.CharField):
    default_error_messages = {"required": _NO_NAME}

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_name(text) if text else ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "nickname", "autocapitalize": "words", "maxlength": NAME_LIMIT}
