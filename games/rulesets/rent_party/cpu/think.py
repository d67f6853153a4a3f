"""A CPU's next move."""

from games.rulesets.base import Move, Situation, Thought
from games.rulesets.cpu.talk import Occasion
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.board import CITY_TAX, DEEDS, SPACES
from games.rulesets.rent_party.cpu.buying import bid_or_pass, buy_or_decline
from games.rulesets.rent_party.cpu.cash import raise_cash
from games.rulesets.rent_party.cpu.forecast import wage_a_turn
from games.rulesets.rent_party.cpu.markets import answer_market
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.proposals import propose, stale_offer
from games.rulesets.rent_party.cpu.replies import reply
from games.rulesets.rent_party.cpu.sets import completes_set
from games.rulesets.rent_party.cpu.upkeep import upkeep
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import percent_tax

WORTH_OF_A_DEED_FOR_SALE = 3
"""To a free turn, in bucks."""


def think(situation: Situation[View]) -> Thought:
    mind, view = Mind(situation), situation.view
    for offer in view.offers:
        if offer.to == mind.seat:
            return reply(mind, offer)
    match view.waiting.get(mind.seat):
        case "roll":
            return mind.play(
                stale_offer(mind) or _build_first(mind) or _way_out_of_jail(mind) or moves.Roll()
            )
        case "buy":
            return _buy(mind, view.at[mind.seat])
        case "bid" if view.auction:
            return mind.play(bid_or_pass(mind, view.auction))
        case "market":
            return mind.exclaim(answer_market(mind), Occasion.MARKET)
        case "tax":
            cheaper = percent_tax(view, mind.seat) < SPACES[CITY_TAX].amount
            return mind.play(moves.PayTax("percent" if cheaper else "flat"))
        case "debt" if moves.Bankrupt() in mind.legal:
            return mind.play(moves.Bankrupt())
        case "debt":
            return mind.exclaim(raise_cash(mind), Occasion.HURT)
        case "end_turn":
            # Trading and building come last, once it knows what its own roll has cost.
            return (propose(mind) if situation.makes_offers else None) or _finish_turn(mind)
    return mind.play(None)


def _buy(mind: Mind, space: int) -> Thought:
    move = buy_or_decline(mind, space)
    if isinstance(move, moves.Buy) and completes_set(mind.view.owners, mind.seat, space):
        return mind.exclaim(move, Occasion.PLEASED)
    return mind.play(move)


def _finish_turn(mind: Mind) -> Thought:
    move = upkeep(mind) or moves.EndTurn()
    if isinstance(move, moves.Build):
        return mind.exclaim(move, Occasion.PLEASED)
    return mind.play(move)


def _build_first(mind: Mind) -> Move | None:
    """With tabs, cash that has gone into houses is out of the reach of this roll's bills."""
    return upkeep(mind) if mind.view.rules.tabs and mind.skill.sharp else None


def _way_out_of_jail(mind: Mind) -> Move | None:
    """Jail is a waste while there are deeds to buy, and a shelter once rents are high."""
    ways = [move for move in mind.legal if isinstance(move, moves.UsePass | moves.PayJail)]
    if not ways:
        return None
    if mind.skill.thrifty:
        for_sale = sum(mind.view.owners[space] is None for space in DEEDS)
        rents = sum(held.rent for seat, held in mind.outlook.held.items() if seat != mind.seat)
        # With tabs no rent can knock it out, so only the sums count, and its salary is one.
        wage = wage_a_turn(mind.view) if mind.view.rules.tabs else 0
        if rents > for_sale * WORTH_OF_A_DEED_FOR_SALE + wage:
            return None
    return ways[0]
