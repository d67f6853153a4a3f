"""When a game will end: from the room's settings at first, and then from its own pace."""

from datetime import timedelta

from django.utils import timezone

from games.pages.base import Pace
from games.pages.context import RenderContext
from games.pages.registry import GAME_PAGES
from games.pages.table_info import TableInfo
from games.rulesets.orders import BY_HAND
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.table.grace import deadline_after, running_time
from games.table.sentences import duration

USUAL_PLAYERS = 4
WITH_WEEKENDS_OFF = 7 / 5
ROUNDS_TRUSTED = 6
"""Where rounds come in bursts, the first few say little about the rest."""
LIVE_TURN = timedelta(seconds=25)
"""An assumption, where the figures for play over days are measured."""


def for_room(table: TableInfo) -> list[Phrase]:
    """For a room that has yet to be opened, and so has no players."""
    pace, rules = GAME_PAGES[table.game].pace, table.house_rules
    if pace is None:
        return []
    rounds, minutes = pace.round_limit(rules), pace.minute_limit(rules)

    def length(plan: str) -> Phrase:
        whole = _round_time(table, pace, plan, USUAL_PLAYERS) * (rounds or pace.usual_rounds)
        whole *= WITH_WEEKENDS_OFF if table.terms.weekends else 1
        return duration(_rounded(min(whole, timedelta(minutes=minutes)) if minutes else whole))

    preset = table.ruleset.presets[table.preset].title
    if table.is_live:
        said = [
            _("{preset} takes four players about {length}.", preset=preset, length=length(BY_HAND))
        ]
    else:
        by_hand = length(BY_HAND)
        lengths: list[Value] = [
            _("{length} by hand", length=by_hand) if len(pace.days_a_turn) > 1 else by_hand
        ]
        lengths += [
            _("{length} on {plan}", length=length(key), plan=plan.title)
            for key, plan in (table.order_book.plans.items() if table.order_book else ())
            if key != BY_HAND
        ]
        if starting := _starting_plan(table):
            lengths = [length(starting)]
        said = [
            _(
                "With four who look in twice a day, {preset} takes about {lengths}.",
                preset=preset,
                lengths=lengths,
            )
        ]
    if table.terms.weekends:
        said.append(_("That allows for nobody playing at weekends."))
    if pace.open_ended and not (table.is_live or rounds or minutes):
        said.append(pace.open_ended)
    return said


def for_table(context: RenderContext) -> Phrase | None:
    """It reads only what is public, so it tells nothing of anyone's orders."""
    table, view, pace = context.table, context.view, GAME_PAGES[context.table.game].pace
    if pace is None or table.started_at is None or table.is_local or view.pause or view.winners:
        return None
    played, limit = pace.rounds_played(view.game), pace.round_limit(view.game.rules)
    plan = _starting_plan(table) or BY_HAND
    expected = _round_time(table, pace, plan, len(context.seats)) / table.terms.speed
    weekends = table.terms.weekends
    spent = running_time(table.started_at, table.changed_at, weekends)
    # The settings count as one round at first, and for less with each round that is played.
    trust = 1 / (1 + played)
    if not table.is_live and pace.days_a_round(view.game.rules, plan):
        trust = ROUNDS_TRUSTED
    a_round = (spent + expected * trust) / (played + trust)
    rounds_left = (limit or pace.usual_rounds) - played
    ends = (
        [deadline_after(table.changed_at, a_round * rounds_left, weekends)]
        if rounds_left > 0
        else []
    )
    if view.ends_at:
        ends.append(view.ends_at)
    if not ends:
        return None
    left = max(min(ends) - timezone.now(), timedelta(minutes=2))
    if limit or view.ends_at:
        return _("At this pace, about {length} to go.", length=duration(_rounded(left)))
    return _("At this pace, a typical game has {length} to go.", length=duration(_rounded(left)))


def _starting_plan(table: TableInfo) -> str | None:
    return table.ruleset.presets[table.preset].starting_plan if table.starting_plan else None


def _round_time(table: TableInfo, pace: Pace, plan: str, players: int) -> timedelta:
    if not table.is_live and (days := pace.days_a_round(table.house_rules, plan)):
        return timedelta(days=days)
    turn = LIVE_TURN if table.is_live else timedelta(days=pace.days_a_turn[plan])
    return turn * pace.turns_a_round(table.house_rules, players)


def _rounded(length: timedelta) -> timedelta:
    """An estimate should not look exact."""
    step = timedelta(minutes=5)
    return round(length / step) * step if length > 2 * step else length
