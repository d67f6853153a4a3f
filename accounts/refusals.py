"""Shows a refusal beside its field, in our own words, with the focus on it and with no script.

A Django form gets all of that from `PlayerForm`. A field that a template writes by hand, in either
template language, gets it from `marks` and `beside`. `static/js/refusals.js` does the same for an
answer that comes with no page.
"""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.errors import UserError

# Autofocus also scrolls the page to the first field that has it.
_REFUSED: dict[str, Any] = {"aria-invalid": "true", "autofocus": True}


def marks(refusal: UserError | None, name: str, help_id: str = "") -> SafeString:
    """The attributes of a hand-written field, which may have a help text of its own."""
    if refusal and refusal.field == name:
        return flatatt(_REFUSED | {"aria-describedby": f"{help_id} {name}_error".strip()})
    return flatatt({"aria-describedby": help_id or None})


def beside(refusal: UserError | None, name: str) -> SafeString:
    """The message that follows a hand-written field, if that field was refused."""
    if not (refusal and refusal.field == name):
        return SafeString()
    html = '<p class="errorlist" id="{}_error" role="alert">{}</p>'
    return format_html(html, name, refusal.message)


def notice(message: object) -> SafeString:
    """A refusal that is about no one field."""
    html = '<p class="notice error" role="alert" tabindex="-1" autofocus>{}</p>'
    return format_html(html, message) if message else SafeString()


class RefusableField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> dict[str, Any]:
        return super().build_widget_attrs(attrs, widget) | (_REFUSED if self.errors else {})

    def marks(self) -> SafeString:
        """For an input that a template writes by hand."""
        described = {"aria-describedby": f"{self.auto_id}_error"}
        return flatatt(_REFUSED | described if self.errors else {})


class PlayerForm(forms.Form):
    """The base of every form that a player fills in. Its `<form>` needs `novalidate`."""

    bound_field_class = RefusableField

    def full_clean(self) -> None:
        for field in self.fields.values() if self.is_bound else ():
            stock = forms.Field.default_error_messages["required"]
            chosen = field.error_messages["required"]
            ours = _our_words(field) | ({} if chosen is stock else {"required": chosen})
            field.error_messages = {**field.error_messages, **ours}
        super().full_clean()

    def refuse(self, refusal: UserError, field: str | None = None) -> None:
        """Show an action's refusal beside the field that it names, or else beside `field`."""
        self.add_error(refusal.field if refusal.field in self.fields else field, refusal.message)


def _our_words(field: forms.Field) -> dict[str, Any]:
    """In place of Django's. A field may still word its own "required"."""
    if isinstance(field, forms.ChoiceField):
        return dict.fromkeys(("required", "invalid_choice"), _("Pick one of the choices here."))
    if isinstance(field, forms.TimeField):
        return dict.fromkeys(("required", "invalid"), _("Type a whole time, such as 22:00."))
    return {
        "required": _("Fill this in to go on."),
        "max_length": _("Use at most %(limit_value)d characters."),
        "null_characters_not_allowed": _(
            "That has a hidden control character in it. Try typing it instead of pasting."
        ),
    }
