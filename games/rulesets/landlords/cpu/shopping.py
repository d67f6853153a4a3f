"""Turning over, buying and bidding."""

from games.rulesets.base import Move
from games.rulesets.landlords.auction import lowest_bid
from games.rulesets.landlords.cpu.mind import Mind
from games.rulesets.landlords.cpu.worth import (
    AVERAGE_BASE,
    cash_worth,
    collections_left,
    home_worth,
)
from games.rulesets.landlords.moves import Bid, Buy, Pass, SendToAuction, TurnOver
from games.rulesets.landlords.promises import free_rent, may_bid
from games.rulesets.landlords.rules import PRICE


def wants_to_turn_over(mind: Mind) -> bool:
    if TurnOver() not in mind.legal or not mind.skill.buys or mind.slips():
        return False
    return AVERAGE_BASE * collections_left(mind.game) > PRICE - mind.traits.appetite


def buy_or_auction(mind: Mind) -> Move:
    game, seat = mind.game, mind.seat
    if Buy() not in mind.legal:
        return SendToAuction()
    if mind.skill.hunts_bargains and game.rules.turn_order:
        dearest = max(free_rent(game, rival) for rival in mind.rivals) + 1
        if dearest < PRICE:
            return SendToAuction()
    return Buy() if home_worth(game, game.turned[seat], seat) > PRICE else SendToAuction()


def limit(mind: Mind, home: str) -> int:
    """The most that it would pay at auction."""
    game = mind.game
    worth = home_worth(game, home, mind.seat)
    if mind.skill.plans_cash:
        return int(worth * (1 + mind.envy / 2) / cash_worth(game) / (1 + mind.envy / 4))
    return int(min(worth * (0.7 + 0.1 * mind.traits.daring), PRICE + 2 * mind.traits.appetite))


def bid(mind: Mind, home: str) -> Move:
    game = mind.game
    lowest, most = lowest_bid(game), min(limit(mind, home), free_rent(game, mind.seat))
    if not mind.skill.buys or lowest > most:
        return Pass()
    if mind.skill.reads_rivals:
        # A bid of all that the richest rival has cannot be topped.
        unbeatable = max(free_rent(game, rival) for rival in mind.rivals)
        if lowest <= unbeatable <= most:
            return Bid(unbeatable)
    return Bid(lowest + (most - lowest) // 3)


def maxima(mind: Mind, budget: int) -> dict[str, int]:
    lots = [
        home for home in mind.game.lots if mind.skill.buys and may_bid(mind.game, mind.seat, home)
    ]
    chosen = {}
    for home in sorted(lots, key=lambda home: -limit(mind, home)):
        chosen[home] = min(limit(mind, home), budget)
        budget -= chosen[home]
    return chosen
