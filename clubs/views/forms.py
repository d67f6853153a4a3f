"""The forms that found a club, post an open table and plan a season."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import UserError
from clubs.actions import club_settings
from clubs.actions.seasons import Plan
from clubs.actions.tables import USUAL_PLAYERS
from clubs.models import NAME_LIMIT
from games.rulesets.base import AnyRuleset
from games.table.sentences import duration
from games.translating import spoken
from games.views.forms import RoomForm, SeatForm


class ClubForm(SeatForm):
    title = forms.CharField(
        label=gettext_lazy("Name of the club"),
        widget=forms.TextInput(
            {"maxlength": NAME_LIMIT, "placeholder": gettext_lazy("Sunday Cousins")}
        ),
    )

    def clean_title(self) -> str:
        try:
            return club_settings.read_name(self.cleaned_data["title"])
        except UserError as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class OpenTableForm(RoomForm):
    is_rated = forms.BooleanField(required=False, initial=True)

    def __init__(self, request: HttpRequest, ruleset: AnyRuleset) -> None:
        super().__init__(request, ruleset)
        self.fields.pop("name", None)
        seats = _numbers(ruleset.seat_counts)
        self.fields["start_at_players"] = _choice(_("Players"), seats, USUAL_PLAYERS)
        waits = [(one, spoken(duration(timedelta(minutes=one)))) for one in (10, 120, 720)]
        label = _("Give empty seats to CPUs after")
        self.fields["cpus_after"] = _choice(label, [(0, _("Never")), *waits], 0)

    def wait_for_cpus(self) -> timedelta:
        return timedelta(minutes=self.cleaned_data["cpus_after"])


class SeasonForm(RoomForm):
    can_be_live = False

    final = forms.BooleanField(required=False, initial=True)
    plays = forms.BooleanField(required=False, initial=True)

    def __init__(self, request: HttpRequest, ruleset: AnyRuleset) -> None:
        super().__init__(request, ruleset)
        self.fields.pop("name", None)
        self.fields["title"].label = _("Name of the season")
        starts = [(1, _("In a day")), (3, _("In 3 days")), (7, _("In a week")), (0, _("I’ll say"))]
        self.fields |= {
            "rounds": _choice(_("Rounds"), _numbers([2, 3, 4, 5, 8, 12]), 5),
            "days_between": _choice(_("Days between rounds"), _numbers([2, 3, 5, 7, 14, 30]), 7),
            "table_size": _choice(
                _("Most players at a table"), _numbers(ruleset.seat_counts), USUAL_PLAYERS
            ),
            "starts_in_days": _choice(_("The first round starts"), starts, 3),
        }

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            room=self.room(),
            rounds=data["rounds"],
            days_between=data["days_between"],
            table_size=data["table_size"],
            final=data["final"],
            starts_in_days=data["starts_in_days"] or None,
            organizer_plays=data["plays"],
        )


def _numbers(numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in numbers]


def _choice(label: str, choices: Any, initial: int) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)
