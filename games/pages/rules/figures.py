"""Every figure in the table's rules, read from where the table itself reads it."""

from datetime import timedelta

from django.conf import settings

from accounts.formats import written
from accounts.models import MOST_QUIET_HOURS, Person
from games import codes
from games.actions import rewards, rooms, seat_links, uptime
from games.actions.chat import nudging
from games.rulesets import orders
from games.rulesets.base import Timing
from games.rulesets.cpu import levels
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.table import fair_trades, strikes, terms
from games.table.sentences import duration


def table_figures() -> dict[str, Value]:
    return _of_the_clocks() | _of_the_site()


def _of_the_clocks() -> dict[str, Value]:
    live = terms.timetable(terms.Terms(terms.Mode.LIVE))
    days = terms.timetable(terms.Terms(terms.Mode.DAYS))
    lengths = {
        "live_turn": live.clocks[Timing.TURN],
        "live_open": live.clocks[Timing.OPEN],
        "live_sealed": live.clocks[Timing.SEALED],
        "live_debt": live.clocks[Timing.OFF_TURN],
        "live_vote": live.vote,
        "live_outage": live.least_after_outage,
        "after_wait": live.least_after_wait,
        "after_pause": live.least_after_pause,
        "small_raises": live.small_raises,
        "longest_hold": live.longest_hold,
        "live_market": live.clocks[Timing.MARKET],
        "live_step_in": live.orders.step_in,
        "live_unseen_offer": live.orders.unseen_offer,
        "days_closing": days.clocks[Timing.CLOSING],
        "days_vote": days.vote,
        "days_outage": days.least_after_outage,
        "days_step_in": days.orders.step_in,
        "days_unseen_offer": days.orders.unseen_offer,
        "between_reminders": days.between_reminders,
        "seats_safe": days.seats_safe,
        "final_call": days.final_call,
        "longest_pause": days.longest_pause,
        "longest_away": terms.LONGEST_AWAY,
        "seat_link": seat_links.LASTS,
        "silence": uptime.LONGEST_SILENCE,
        "longest_fault": uptime.LONGEST_FAULT,
        "lobby": timedelta(hours=settings.LOBBY_HOURS),
    }
    return {
        **{name: duration(length) for name, length in lengths.items()},
        "turn_hours": one_of(*terms.TURN_HOURS),
        "live_strikes": live.strikes,
        "days_strikes": days.strikes,
        "gift_percent": fair_trades.GIFT_PERCENT,
        "loss_percent": fair_trades.LOSS_PERCENT,
        "missed_bids": strikes.MISSED_BIDS_LIMIT,
    }


def _of_the_site() -> dict[str, Value]:
    newcomer = Person()
    return {
        "quiet_from": written(newcomer.quiet_from, "time"),
        "quiet_until": written(newcomer.quiet_until, "time"),
        "quiet_hours": MOST_QUIET_HOURS,
        "grace_hours": one_of(*rooms.GRACE_BY_DEFAULT),
        "mentions_an_hour": nudging.PER_HOUR,
        "mentions_a_day": nudging.PER_DAY,
        "hand_overs": seat_links.MOST_HAND_OVERS,
        "code_length": codes.LENGTH,
        "turns_ahead": orders.BaseOrders().turns_ahead,
        "most_turns_ahead": orders.MOST_TURNS_AHEAD,
        "levels": one_of(*levels.TITLES.values()),
        "fewest_coins": rewards.FOR_FINISHING + min(rewards.FOR_RIVAL.values()),
        "most_coins": rewards.FOR_FINISHING + max(rewards.FOR_RIVAL.values()),
        "coin_rounds": rewards.FEWEST_ROUNDS,
        "coins_a_day": rewards.MOST_A_DAY,
    }


def one_of(first: Value, second: Value, *rest: Value) -> Phrase:
    if rest:
        return one_of(_("{one}, {next}", one=first, next=second), *rest)
    return _("{others} or {last}", others=first, last=second)
