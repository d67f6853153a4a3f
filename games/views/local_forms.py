"""The forms that set up a game on one device."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from accounts.names import NameField
from accounts.sessions import signed_in
from games.actions.colors import CPU_COLORS, open_to
from games.actions.local import Lineup
from games.pages import cpu_choices
from games.rulesets.base import AnyRuleset, RuleOption
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.levels import Level
from games.views.forms import RoomForm


class SoloForm(RoomForm):
    """Sent untouched, it makes a good first game."""

    suggested_presets = ("quick",)
    can_be_over_days = False
    usual_rivals: tuple[str, ...] = ("mabel", "rocco", "fenn")
    fast = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, ruleset: AnyRuleset) -> None:
        super().__init__(request, ruleset)
        if name := self.fields.get("name"):
            name.required = False
            name.widget.attrs["placeholder"] = gettext_lazy("Optional")
        for key in CAST:
            self.fields[f"cpu_{key}"] = forms.ChoiceField(
                choices=[("", gettext("Sits out")), *cpu_choices.levels()],
                initial=Level.NORMAL if key in self.usual_rivals else "",
                required=False,
            )

    def house_rules(self) -> list[tuple[RuleOption, forms.BoundField]]:
        return [rule for rule in super().house_rules() if rule[0].matters != "days"]

    def rivals(self) -> list[tuple[str, str, str, str, forms.BoundField]]:
        return [
            (key, name, personality, CPU_COLORS[key], self[f"cpu_{key}"])
            for key, name, personality in cpu_choices.characters()
        ]

    def has_rivals(self) -> bool:
        return any(self[f"cpu_{key}"].value() for key in CAST)

    def lineup(self) -> Lineup:
        data = self.cleaned_data
        cpus = [(key, level) for key in CAST if (level := data[f"cpu_{key}"])]
        players = self.players()
        return Lineup(
            players=[(name, token) for name, token, _color in players],
            colors=[color for _name, _token, color in players],
            cpus=cpus,
            fast=data["fast"],
        )

    def players(self) -> list[tuple[str, str, str]]:
        """Each one's name, token and color."""
        return [("", self.cleaned_data["token"], self.cleaned_data["color"])]


class SharedForm(SoloForm):
    usual_rivals = ()
    fewest = 2

    def __init__(self, request: HttpRequest, ruleset: AnyRuleset) -> None:
        super().__init__(request, ruleset)
        self.fields.pop("name", None)
        self.numbers = range(1, ruleset.seat_counts[-1] + 1)
        colors = open_to((), signed_in(request))
        for number, token, color in zip(self.numbers, self.tokens, colors, strict=False):
            name = NameField(label=gettext("Player %d") % number, required=False)
            hint = name.label if number <= self.fewest else gettext("Add a player")
            name.widget.attrs |= {"placeholder": hint, "autocomplete": "off"}
            self.fields[f"name_{number}"] = name
            self.fields[f"token_{number}"] = forms.ChoiceField(
                choices=self.tokens, initial=token, required=False
            )
            self.fields[f"color_{number}"] = forms.ChoiceField(
                choices=self.colors, initial=color, required=False
            )

    def rows(self) -> list[list[forms.BoundField]]:
        parts = ("name", "token", "color")
        return [[self[f"{part}_{number}"] for part in parts] for number in self.numbers]

    def players(self) -> list[tuple[str, str, str]]:
        """If too few names were typed, the first blank rows play under their labels."""
        data = self.cleaned_data
        names = {number: name for number in self.numbers if (name := data.get(f"name_{number}"))}
        for number in self.numbers:
            if len(names) < self.fewest:
                names.setdefault(number, self[f"name_{number}"].label)
        return [
            (names[number], data.get(f"token_{number}", ""), data.get(f"color_{number}", ""))
            for number in sorted(names)
        ]

    def clean(self) -> None:
        super().clean()
        names = [name for name, _token, _color in self.players()]
        names += [CAST[key].name for key in CAST if self.cleaned_data.get(f"cpu_{key}")]
        folded = [name.casefold() for name in names]
        if twin := next((name for name in names if folded.count(name.casefold()) > 1), None):
            message = gettext("Two players are called %(name)s. Give each a name of their own.")
            rows = (f"name_{number}" for number in reversed(self.numbers))
            typed = {row: self.cleaned_data.get(row, "").casefold() for row in rows}
            last = next((row for row, name in typed.items() if name == twin.casefold()), None)
            self.add_error(last, message % {"name": twin})
