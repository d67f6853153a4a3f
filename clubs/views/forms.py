"""The forms that found a club, post an open table and plan or change a season."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import UserError
from accounts.refusals import PlayerForm
from accounts.views.common import posted
from clubs.actions import club_settings
from clubs.actions.seasons import MOST_DAYS, MOST_ROUNDS, Changes, Plan
from clubs.actions.tables import USUAL_PLAYERS
from clubs.models import NAME_LIMIT, Season
from games.amounts import AmountField
from games.rulesets.base import AnyRuleset
from games.rulesets.registry import RULESETS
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
        self.fields |= {
            "rounds": _choice(_("Rounds"), _numbers([2, 3, 4, 5, 8, 12]), 5),
            "days_between": _choice(_("Days between rounds"), _numbers([2, 3, 5, 7, 14, 30]), 7),
            "table_size": _table_size(ruleset, USUAL_PLAYERS),
            "starts_in_days": _start(3),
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


class SeasonChangesForm(PlayerForm):
    """Once no round is left to change, it asks only the name."""

    def __init__(self, request: HttpRequest, season: Season) -> None:
        super().__init__(posted(request))
        self.season = season
        self.fields["title"] = forms.CharField(
            label=_("Name of the season"),
            initial=season.title,
            widget=forms.TextInput({"maxlength": NAME_LIMIT}),
        )
        if season.can_be_replanned:
            self.fields |= {
                "rounds": _count(_("Rounds"), MOST_ROUNDS, season.rounds),
                "days_between": _count(_("Days between rounds"), MOST_DAYS, season.days_between),
                "table_size": _table_size(RULESETS[season.room.game], season.table_size),
                "final": forms.BooleanField(required=False, initial=season.has_final),
            }
        if not season.round:
            as_planned = [("", _("As planned"))] if season.deadline else []
            self.fields["starts_in_days"] = _start("" if as_planned else 0, *as_planned)

    def changes(self) -> Changes:
        """A stock name that is left alone goes on showing in each reader's language."""
        same_title = {"title": None} if self.cleaned_data["title"] == self.season.title else {}
        return Changes(**self.cleaned_data | same_title)


def _table_size(ruleset: AnyRuleset, initial: int) -> forms.Field:
    return _choice(_("Most players at a table"), _numbers(ruleset.seat_counts), initial)


def _start(initial: int | str, *first: tuple[str, str]) -> forms.Field:
    days = [(1, _("In a day")), (3, _("In 3 days")), (7, _("In a week")), (0, _("I’ll say"))]
    return forms.TypedChoiceField(
        label=_("The first round starts"),
        choices=[*first, *days],
        coerce=int,
        empty_value=None,
        required=not first,
        initial=initial,
    )


def _count(label: str, most: int, initial: int) -> forms.Field:
    return AmountField(label=label, min_value=1, max_value=most, unit="", initial=initial)


def _numbers(numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in numbers]


def _choice(label: str, choices: Any, initial: int) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)
