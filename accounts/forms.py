from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import lifecycle
from accounts.models import LABEL_LIMIT, Person
from accounts.names import NameField, clean_address, clean_text
from accounts.refusals import PlayerForm
from accounts.zones import zone_names

MOST_TOKENS = 20


class AddressForm(PlayerForm):
    email = forms.CharField(
        label=gettext_lazy("Email address"),
        error_messages={"required": gettext_lazy("Enter an email address, like ada@example.org.")},
        widget=forms.EmailInput({"autocomplete": "email", "autocapitalize": "none"}),
    )

    def clean_email(self) -> str:
        return clean_address(self.cleaned_data["email"])


class CodeForm(PlayerForm):
    code = forms.CharField(
        label=gettext_lazy("Your code"),
        error_messages={"required": gettext_lazy("Type the code that we sent you.")},
        max_length=100,
        widget=forms.TextInput(
            {
                "class": "code",
                "autocomplete": "one-time-code",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "autofocus": True,
            }
        ),
    )


class NameForm(PlayerForm):
    name = NameField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("The other players see this, and never your address."),
    )


def _zone_choices() -> list[tuple[str, str]]:
    zones = [(name, name.replace("_", " ")) for name in sorted(zone_names())]
    return [("", _("Follow my browser")), *zones]


def _time_input() -> forms.TimeInput:
    return forms.TimeInput({"type": "time"}, format="%H:%M")


class ProfileForm(PlayerForm, forms.ModelForm[Person]):
    name = NameField(label=gettext_lazy("Your name"))
    zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=_zone_choices, required=False)

    class Meta:
        model = Person
        fields = ["name", "quiet_from", "quiet_until"]
        labels = {"quiet_from": gettext_lazy("From"), "quiet_until": gettext_lazy("Until")}
        widgets = {"quiet_from": _time_input(), "quiet_until": _time_input()}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.time_zone_is_chosen:
            self.initial["zone"] = self.instance.time_zone

    def save_with(self, browser_zone: str | None) -> None:
        person = self.instance
        person.time_zone_is_chosen = bool(self.cleaned_data["zone"])
        person.time_zone = self.cleaned_data["zone"] or browser_zone or person.time_zone
        # Saving every field could undo a suspension that was made meanwhile.
        person.save(update_fields=[*self.Meta.fields, "time_zone", "time_zone_is_chosen"])
        lifecycle.availability_changed(person)
        if "name" in self.changed_data:
            lifecycle.renamed(person)


class TokenForm(PlayerForm):
    label = forms.CharField(
        label=gettext_lazy("What is it for?"),
        error_messages={"required": gettext_lazy("Say what the token is for, such as “my bot”.")},
        widget=forms.TextInput({"maxlength": LABEL_LIMIT, "autocomplete": "off"}),
    )

    def __init__(self, data: Any, person: Person) -> None:
        super().__init__(data)
        self.person = person

    def clean_label(self) -> str:
        if self.person.api_tokens.count() >= MOST_TOKENS:
            message = _("You can have %(count)d tokens. Revoke one first.")
            raise forms.ValidationError(message % {"count": MOST_TOKENS})
        if label := clean_text(self.cleaned_data["label"], LABEL_LIMIT):
            return label
        raise forms.ValidationError(self.fields["label"].error_messages["required"])


class GuestDeletionForm(PlayerForm):
    """A guest has no address to prove, so types a word instead."""

    confirmation = forms.CharField(
        label=gettext_lazy("Type “delete” to confirm"),
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_confirmation(self) -> None:
        # Quotation marks, and the spaces that French puts inside them, do not count.
        word = "".join(filter(str.isalpha, self.cleaned_data["confirmation"]))
        if word.casefold() != _("delete"):
            raise forms.ValidationError(_("Type the word “delete”, or keep your account."))
