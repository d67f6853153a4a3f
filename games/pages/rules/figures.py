"""Every figure in the rules, read from where the game itself reads it."""

from datetime import timedelta

from django.conf import settings
from django.utils.formats import time_format

from accounts.models import MOST_QUIET_HOURS, Person
from games import codes
from games.actions import rewards, rooms, uptime
from games.rulesets import orders
from games.rulesets.base import Timing
from games.rulesets.cpu import levels
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import board, cards, rules, turn
from games.table import strikes, terms
from games.table.sentences import duration


def figures() -> dict[str, Value]:
    return _of_the_game() | _of_the_clocks() | _of_the_site()


def _of_the_game() -> dict[str, Value]:
    usual = rules.Rules()
    city_tax, party_tax = (space.amount for space in board.SPACES if space.kind == "tax")
    return {
        "fewest": rules.SEAT_COUNTS[0],
        "most": rules.SEAT_COUNTS[-1],
        "bucks": usual.starting_bucks,
        "salary": usual.salary,
        "start_bonus": board.START_BONUS,
        "spaces": board.SIZE,
        "deeds": len(board.DEEDS),
        "sets": len(board.COLOR_SETS),
        "doubles": turn.DOUBLES_ALLOWED + 1,
        "city_tax": city_tax,
        "party_tax": party_tax,
        "station_rents": _one_of(*board.STATION_RENTS),
        "stations": len(board.STATIONS),
        "one_utility": board.UTILITY_FACTORS[0],
        "both_utilities": board.UTILITY_FACTORS[1],
        "card_station": cards.NEAREST_STATION_FACTOR,
        "card_utility": cards.NEAREST_UTILITY_FACTOR,
        "cards": len(board.DECKS["lucky"]),
        "jail_fee": board.JAIL_FEE,
        "jail_tries": board.JAIL_TRIES,
        "houses": board.HOUSE_SUPPLY,
        "hotels": board.HOTEL_SUPPLY,
        "before_hotel": board.HOTEL - 1,
        "hotel_steps": board.HOTEL,
        "percent": board.tenth(100),
        "dealt": turn.QUICK_DEAL_DEEDS,
    }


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
        "live_step_in": live.orders.step_in,
        "days_closing": days.clocks[Timing.CLOSING],
        "days_vote": days.vote,
        "days_outage": days.least_after_outage,
        "days_step_in": days.orders.step_in,
        "seats_safe": days.seats_safe,
        "final_call": days.final_call,
        "longest_pause": days.longest_pause,
        "silence": uptime.LONGEST_SILENCE,
        "lobby": timedelta(hours=settings.LOBBY_HOURS),
    }
    return {
        **{name: duration(length) for name, length in lengths.items()},
        "turn_hours": _one_of(*terms.TURN_HOURS),
        "live_strikes": live.strikes,
        "days_strikes": days.strikes,
        "missed_bids": strikes.MISSED_BIDS_LIMIT,
    }


def _of_the_site() -> dict[str, Value]:
    newcomer = Person()
    return {
        "quiet_from": time_format(newcomer.quiet_from),
        "quiet_until": time_format(newcomer.quiet_until),
        "quiet_hours": MOST_QUIET_HOURS,
        "grace_hours": _one_of(*rooms.GRACE_BY_DEFAULT),
        "code_length": codes.LENGTH,
        "turns_ahead": orders.BaseOrders().turns_ahead,
        "most_turns_ahead": orders.MOST_TURNS_AHEAD,
        "levels": _one_of(*levels.TITLES.values()),
        "coin_rounds": rewards.FEWEST_ROUNDS,
        "coins_a_day": rewards.MOST_A_DAY,
    }


def _one_of(first: Value, second: Value, *rest: Value) -> Phrase:
    if rest:
        return _one_of(_("{one}, {next}", one=first, next=second), *rest)
    return _("{others} or {last}", others=first, last=second)
