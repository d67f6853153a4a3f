"""What a room agreed to, in a few words."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from accounts import formats
from games.pages.table_info import TableInfo
from games.rulesets.base import AnyRuleset
from games.table.sentences import duration
from games.table.terms import LIVE_CLOCK, LastStrike
from games.translating import spoken


@dataclass(frozen=True)
class Summary:
    game: str
    pace: str
    preset: str
    house_rules: list[str]
    """All of them, with those that come with the preset."""
    changes: list[str]
    """What the room has chosen beyond its preset, or against it."""


def describe(table: TableInfo) -> Summary:
    ruleset, rules, over_days = table.ruleset, table.house_rules, not table.is_live
    preset = ruleset.presets[table.preset]
    chosen: list[str] = []
    implied: list[str] = []
    if table.terms.grace:
        chosen.append(_("Overnight grace"))
    if zone := table.terms.weekend_zone:
        chosen.append(_("Weekends off (%s)") % zone.rpartition("/")[2].replace("_", " "))
    if table.terms.fair_trades:
        chosen.append(_("No lopsided trades"))
    if not (table.terms.seat_links or table.is_local):
        chosen.append(_("Seats stay with their players"))
    if table.start_at_players and not table.started_at:
        chosen.append(_("Starts at %d players") % table.start_at_players)
    if ruleset.order_book and not (table.allows_orders or table.is_local):
        (implied if preset.strict else chosen).append(_("No standing orders"))
    if not (table.terms.allows_stand_ins or table.is_local):
        implied.append(_("No stand-ins"))
    if table.terms.last_strike is LastStrike.STAND_IN:
        (implied if preset.keeps_seats else chosen).append(_("Last strike: a stand-in"))
    elif preset.keeps_seats and table.terms.allows_stand_ins:
        chosen.append(_("Last strike: a forfeit"))
    if plan := table.starting_plan:
        implied.append(_("Everyone starts on %s") % spoken(plan.title))
    implied += _differences(ruleset, ruleset.plain_rules(over_days), rules)
    for seats in preset.for_seats if table.fits_seats and not table.started_at else ():
        if changed := _differences(ruleset, rules, preset.seated(rules, seats)):
            values = {"count": seats, "rules": "; ".join(changed)}
            implied.append(_("With %(count)d players (%(rules)s)") % values)
    usual = ruleset.choose_rules(table.preset, {}, over_days)
    return Summary(
        game=spoken(ruleset.title),
        pace=_pace(table),
        preset=spoken(preset.title),
        house_rules=chosen + implied,
        changes=chosen + _differences(ruleset, usual, rules),
    )


def _differences(ruleset: AnyRuleset, before: Any, rules: Any) -> list[str]:
    titles = []
    for option in ruleset.options:
        value = getattr(rules, option.key)
        if value == getattr(before, option.key):
            continue
        # Translators: It ends a label, as in "Auctions: Off". French puts a space before it.
        title, colon = spoken(option.title), _(":")
        if value is None or value is False:
            title += f"{colon} {_('Off')}"
        elif option.unit == "minutes":
            title += f"{colon} {spoken(duration(timedelta(minutes=value)))}"
        elif option.bounds:
            title += f"{colon} {formats.number(value)}"
        titles.append(title)
    return titles


def _pace(table: TableInfo) -> str:
    if not table.terms.timed:
        return _("No clock")
    if table.is_live:
        return _("Live, %s a turn") % spoken(duration(LIVE_CLOCK))
    return _("%d hours a turn") % table.terms.turn_hours
