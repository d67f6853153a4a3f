from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import NameField, clean_text
from games.actions.moderation import REASON_LIMIT
from games.models import Table
from games.models.sql import seats_at
from games.models.table import TITLE_LIMIT
from games.table.sentences import duration
from games.translating import spoken

HOUR, DAY = 60, 24 * 60


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "", self.max_length or 0)


def _lengths(*minutes: int) -> list[tuple[int, Any]]:
    return [(one, lazy(spoken, str)(duration(timedelta(minutes=one)))) for one in minutes]


def _choice(label: Any, choices: Any = ()) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, widget=forms.RadioSelect
    )


class ReasonForm(forms.Form):
    reason = LineField(
        label=_("Reason"), max_length=REASON_LIMIT, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: QueryDict | None, subject: Any) -> None:
        super().__init__(data, label_suffix="")
        self.fields["reason"] = self.fields.pop("reason")


class NameForm(ReasonForm):
    name = NameField(label=_("New name"))


class TitleForm(ReasonForm):
    title = LineField(label=_("New name"), max_length=TITLE_LIMIT)


class SuspensionForm(ReasonForm):
    minutes = _choice(_("For how long"), _lengths(2 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY))


class ExtensionForm(ReasonForm):
    minutes = _choice(_("By how much"), _lengths(5, 30, 2 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY))


class SeatForm(ReasonForm):
    def __init__(self, data: QueryDict | None, subject: Table) -> None:
        super().__init__(data, subject)
        # With its number, since two players can share a name.
        seats = [(seat.number, f"{seat.number + 1}. {seat.name}") for seat in seats_at(subject)]
        self.fields = {"seat": _choice(_("Whose seat"), seats), **self.fields}
