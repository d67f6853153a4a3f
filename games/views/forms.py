"""The forms that open a room and sit down in one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts import guests
from accounts.catalog import COLORS, TOKENS
from accounts.lookalikes import skeleton
from accounts.models import Person
from accounts.names import NameField, clean_text
from accounts.refusals import PlayerForm
from accounts.sessions import signed_in
from accounts.views.common import posted
from games.actions import colors
from games.actions.lobby import free_tokens
from games.actions.rooms import GRACE_BY_DEFAULT, Room
from games.amounts import AmountField
from games.models import Seat
from games.models.table import TITLE_LIMIT
from games.rulesets.base import AnyRuleset, RuleOption
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table.sentences import duration
from games.table.terms import LIVE_CLOCK, TURN_HOURS, LastStrike, Mode
from games.translating import spoken

MINUTES_A_DAY = 24 * 60


def game_asked_for(request: HttpRequest) -> AnyRuleset:
    ruleset = RULESETS.get(request.GET.get("game", DEFAULT_GAME))
    if ruleset is None:
        raise Http404
    return ruleset


class SeatForm(PlayerForm):
    """Who is sitting down, and with which token and color. It asks a newcomer's name."""

    name = NameField(label=gettext_lazy("Your name"))
    token = forms.ChoiceField(choices=TOKENS, required=False)
    color = forms.ChoiceField(choices=COLORS, required=False)
    nonce = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, seats: Sequence[Seat] = ()) -> None:
        super().__init__(posted(request))
        self.request = request
        user = signed_in(request)
        free = free_tokens(seats, user)
        self.tokens = {token: TOKENS[token] for token in free}
        self.fields["token"].initial = next(iter(free), "")
        open_colors = colors.open_to(seats, user)
        self.colors = {color: name for color, name in COLORS.items() if color in open_colors}
        self.fields["color"].initial = next(iter(open_colors), "")
        if user and not guests.has_placeholder_name(user):
            del self.fields["name"]

    def person(self) -> Person:
        """Whoever is signed in, or else a new guest. A color that they picked becomes theirs."""
        user, name = signed_in(self.request), self.cleaned_data.get("name")
        if user is None:
            user = guests.create_and_sign_in(self.request, name or guests.placeholder_name())
        elif name:
            guests.set_name(user, name)
        color = self.cleaned_data["color"]
        if color in self.colors and color != self.fields["color"].initial:
            colors.remember(user, color)
        return user

    def namesake(self, seats: Sequence[Seat]) -> str | None:
        """A newcomer who types a player's name is most often that player, in another browser."""
        typed = self.cleaned_data.get("name")
        if not typed or "another" in self.data:
            return None
        alike = (one for one in seats if one.person and skeleton(one.plain_name) == skeleton(typed))
        return next((one.name for one in alike), None)

    @property
    def seat(self) -> dict[str, str]:
        return {field: self.cleaned_data[field] for field in ("token", "color", "nonce")}


class RoomForm(SeatForm):
    suggested_presets: tuple[str, ...] = ("party", "quick")
    """The first of these that a game has is listed first, and chosen."""
    can_be_over_days = can_be_live = True

    title = forms.CharField(
        label=gettext_lazy("Name of the table"),
        required=False,
        widget=forms.TextInput({"maxlength": TITLE_LIMIT, "placeholder": gettext_lazy("Optional")}),
    )
    grace = forms.BooleanField(required=False)
    no_orders = forms.BooleanField(required=False)
    last_strike = forms.TypedChoiceField(
        choices=[(one.value, one.value) for one in LastStrike],
        coerce=LastStrike,
        empty_value=None,
        required=False,
    )
    weekends_off = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, ruleset: AnyRuleset) -> None:
        super().__init__(request)
        self.ruleset = ruleset
        self.games = {key: spoken(game.title) for key, game in RULESETS.items()}
        self.summary = spoken(ruleset.summary)
        self.live_turn = spoken(duration(LIVE_CLOCK))
        self.paces = [
            (str(hours), ngettext("%d hour", "%d hours", hours) % hours, hours in GRACE_BY_DEFAULT)
            for hours in TURN_HOURS
        ]
        self.presets = [
            (key, spoken(preset.title), spoken(preset.summary))
            for key, preset in ruleset.presets.items()
            if self.can_be_over_days or not preset.days_only
        ]
        self.suggested = next((key for key in self.suggested_presets if key in ruleset.presets), "")
        self.presets.sort(key=lambda preset: preset[0] != self.suggested)
        self.fields["pace"] = forms.ChoiceField(
            choices=[(Mode.LIVE, Mode.LIVE), *(pace[:2] for pace in self.paces)], initial="24"
        )
        self.fields["preset"] = forms.ChoiceField(
            choices=[preset[:2] for preset in self.presets],
            initial=self.presets[0][0],
        )
        self.player_counts = [str(count) for count in ruleset.seat_counts]
        self.fields["start_at_players"] = forms.TypedChoiceField(
            choices=[(count, count) for count in self.player_counts],
            coerce=int,
            empty_value=None,
            required=False,
            initial=self.player_counts[-1],
        )
        self.zone = timezone.get_current_timezone_name()
        for option in ruleset.options:
            self.fields[option.key] = _option_field(option)

    def has_live_presets(self) -> bool:
        """Whether there is more than one to choose from for a live game."""
        return sum(not preset.days_only for preset in self.ruleset.presets.values()) > 1

    def presets_that_keep_seats(self) -> list[str]:
        return [key for key, preset in self.ruleset.presets.items() if preset.keeps_seats]

    def strict_presets(self) -> list[str]:
        return [key for key, preset in self.ruleset.presets.items() if preset.strict]

    def house_rules(self) -> list[tuple[RuleOption, forms.BoundField]]:
        return [(option, self[option.key]) for option in self.ruleset.options]

    def house_rules_matter(self) -> str:
        """The one pace at which there are any to add, or else "always"."""
        paces = {option.matters for option, _field in self.house_rules()}
        return paces.pop() if len(paces) == 1 else "always"

    def house_rules_are_used(self) -> bool:
        return any(field.value() for _option, field in self.house_rules())

    def has_unusual_terms(self) -> bool:
        """Whether a form that is shown again has something in the fold that its host should see."""
        keeps_seats = self["preset"].value() in self.presets_that_keep_seats()
        usual = LastStrike.STAND_IN if keeps_seats else LastStrike.FORFEIT
        switched_on = self["weekends_off"].value() or self["no_orders"].value()
        return bool(switched_on) or self["last_strike"].value() not in (None, "", usual)

    def clean_title(self) -> str:
        return clean_text(self.cleaned_data["title"], TITLE_LIMIT)

    def room(self) -> Room:
        """A rule left blank or off is as its preset has it."""
        data = self.cleaned_data
        live = data["pace"] == Mode.LIVE
        rules: dict[str, Any] = {
            option.key: data[option.key]
            for option in self.ruleset.options
            if data[option.key] is not None and data[option.key] is not False
        }
        for option in self.ruleset.options:
            if option.unit == "minutes" and option.key in rules and not live:
                rules[option.key] *= MINUTES_A_DAY
        return Room(
            game=self.ruleset.key,
            mode=Mode.LIVE if live else Mode.DAYS,
            turn_hours=24 if live else int(data["pace"]),
            preset=data["preset"],
            rules=rules,
            grace=data["grace"],
            orders=not data["no_orders"],
            last_strike=data["last_strike"],
            title=data["title"],
            start_at_players=data["start_at_players"],
            weekend_zone=self.zone if data["weekends_off"] else "",
        )

    def clean(self) -> None:
        if self.cleaned_data.get("pace") == Mode.LIVE:
            return
        for option in self.ruleset.options:
            if option.unit == "minutes" and option.bounds:
                most = option.bounds[1] // MINUTES_A_DAY
                if (self.cleaned_data.get(option.key) or 0) > most:
                    message = gettext("Over days, the limit is %d days at most.") % most
                    self.add_error(option.key, message)


def _option_field(option: RuleOption) -> forms.Field:
    words: dict[str, Any] = {"label": spoken(option.title), "help_text": spoken(option.summary)}
    if option.bounds is None:
        return forms.BooleanField(required=False, **words)
    least, most = option.bounds
    return AmountField(
        required=False, min_value=least, max_value=most, unit=option.unit or "", **words
    )
