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


def describe(table: TableInfo) -> Summary:
    ruleset, rules = table.ruleset, table.house_rules
    plain = ruleset.plain_rules(not table.is_live)
    house_rules = [_("Overnight grace")] if table.terms.grace else []
    if zone := table.terms.weekend_zone:
        house_rules.append(_("Weekends off (%s)") % zone.rpartition("/")[2].replace("_", " "))
    if table.terms.fair_trades:
        house_rules.append(_("No lopsided trades"))
    if not (table.terms.seat_links or table.is_local):
        house_rules.append(_("Seats stay with their players"))
    if table.start_at_players and not table.started_at:
        house_rules.append(_("Starts at %d players") % table.start_at_players)
    if ruleset.order_book and not (table.allows_orders or table.is_local):
        house_rules.append(_("No standing orders"))
    if not (table.terms.allows_stand_ins or table.is_local):
        house_rules.append(_("No stand-ins"))
    if table.terms.last_strike is LastStrike.STAND_IN:
        house_rules.append(_("Last strike: a stand-in"))
    if plan := table.starting_plan:
        house_rules.append(_("Everyone starts on %s") % spoken(plan.title))
    house_rules += _differences(ruleset, plain, rules)
    preset = ruleset.presets[table.preset]
    for seats in preset.for_seats if table.fits_seats and not table.started_at else ():
        if changed := _differences(ruleset, rules, preset.seated(rules, seats)):
            values = {"count": seats, "rules": "; ".join(changed)}
            house_rules.append(_("With %(count)d players (%(rules)s)") % values)
    return Summary(spoken(ruleset.title), _pace(table), spoken(preset.title), house_rules)


def _differences(ruleset: AnyRuleset, before: Any, rules: Any) -> list[str]:
    titles = []
    for option in ruleset.options:
        value = getattr(rules, option.key)
        if value == getattr(before, option.key):
            continue
        title = spoken(option.title)
        if option.unit == "minutes":
            title += f": {spoken(duration(timedelta(minutes=value)))}"
        elif option.bounds:
            title += f": {formats.number(value)}"
        titles.append(title)
    return titles


def _pace(table: TableInfo) -> str:
    if not table.terms.timed:
        return _("No clock")
    if table.is_live:
        return _("Live, %s a turn") % spoken(duration(LIVE_CLOCK))
    return _("%d hours a turn") % table.terms.turn_hours
