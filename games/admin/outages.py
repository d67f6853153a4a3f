"""Declaring an outage: a form, then what it would do, then what it did."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.errors import UserError
from accounts.views.common import PersonRequest, posted
from games.actions import declared_outages
from games.actions.moderation import Ruling
from games.admin.forms import ReasonForm

SECONDS_A_REQUEST = 15.0
"""Short of a proxy's patience. What is left takes another tap."""
SHOWN = 100


def _moment(label: Any) -> forms.DateTimeField:
    return forms.DateTimeField(label=label, widget=forms.TextInput({"type": "datetime-local"}))


class OutageForm(ReasonForm):
    start = _moment(_("From"))
    end = _moment(_("Until"))
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        answers = self.cleaned_data
        if "start" in answers and "end" in answers:
            try:
                answers["span"] = declared_outages.checked(answers["start"], answers["end"])
            except UserError as refusal:
                self.add_error(None, refusal.message)


def context(request: PersonRequest) -> dict[str, Any]:
    form = OutageForm(posted(request), None)
    if not form.is_valid() or "change" in request.POST:
        return {"form": form}
    answers, is_done = form.cleaned_data, "declare" in request.POST
    if is_done:
        ruling = Ruling(request.user, answers["reason"])
        report = declared_outages.declare(
            answers["span"], ruling, after=answers["after"], seconds=SECONDS_A_REQUEST
        )
    else:
        report = declared_outages.preview(answers["span"], seconds=SECONDS_A_REQUEST)
    tables = [*report.failed, *report.tables]
    return {
        "form": form,
        "report": report,
        "span": declared_outages.describe(report.span),
        "tables": tables[:SHOWN],
        "unlisted": len(tables[SHOWN:]),
        "is_done": is_done,
    }
