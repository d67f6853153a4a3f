"""Puts house rules on top of a preset, for any game."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from games.rulesets.base import Preset, RuleOption, RulesT, RuleViolation
from games.rulesets.phrase import phrase as _


def chosen(
    defaults: RulesT,
    presets: Mapping[str, Preset],
    options: Sequence[RuleOption],
    preset: str,
    changes: Mapping[str, Any],
) -> RulesT:
    if preset not in presets:
        raise RuleViolation(
            _("There is no such preset. The presets are {keys}.", keys=list(presets))
        )
    by_key = {option.key: option for option in options}
    for key, value in changes.items():
        if key not in by_key:
            raise RuleViolation(
                _("There is no such house rule. The rules are {keys}.", keys=list(by_key))
            )
        _check(by_key[key], value, getattr(defaults, key))
    return structs.replace(defaults, **{**presets[preset].rules, **changes})


def _check(option: RuleOption, value: object, default: object) -> None:
    if option.bounds is None:
        if type(value) is not bool:
            raise RuleViolation(_("{rule} is either on or off.", rule=option.title))
        return
    low, high = option.bounds
    no_limit = value is None and default is None
    if not no_limit and not (type(value) is int and low <= value <= high):
        raise RuleViolation(
            _(
                "{rule} must be a whole number from {low} to {high}.",
                rule=option.title,
                low=low,
                high=high,
            )
        )
