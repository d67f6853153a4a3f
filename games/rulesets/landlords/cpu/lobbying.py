"""What a policy is worth to a seat, and how much of that to spend."""

from statistics import fmean

from games.rulesets.base import Move
from games.rulesets.landlords.cards import LAND_TAX
from games.rulesets.landlords.clauses import Side
from games.rulesets.landlords.cpu.mind import Mind
from games.rulesets.landlords.cpu.worth import POLICY_LIFE, cash_worth, collections_left
from games.rulesets.landlords.moves import Lobby, Pass
from games.rulesets.landlords.policies import is_voting
from games.rulesets.landlords.promises import promised_side, spent_on, votes_owed
from games.rulesets.landlords.rents import income, swing
from games.rulesets.landlords.state import Public, rivals, votes_for

OPEN_SHARE = 0.2
SEALED_SHARE = 0.15
"""The part of a policy's worth that it will risk. A loser's rent is spent as well."""


def interest(mind: Mind, seat: int) -> float:
    """What a seat gains on its rivals if the policy on the table passes."""
    game = mind.game
    if game.policy is None or not is_voting(game):
        return 0
    others, swings = rivals(game, seat), mind.swings
    if not swings:
        swings.update({each: swing(game, game.policy, each) for each in [seat, *others]})
    if game.policy == LAND_TAX:
        closest = max(others, key=lambda other: game.rent[other] + 2 * income(game, other))
        tax_swing = swings[seat] - swings[closest]
        return income(game, closest) - income(game, seat) + tax_swing
    # A policy that does the same to everyone changes nobody's chances, and is worth no rent.
    field = fmean(swings[other] for other in others) if mind.skill.spite else 0
    return (swings[seat] - field) * min(POLICY_LIFE, collections_left(game))


def stance(mind: Mind, seat: int, share: float) -> tuple[Side, int]:
    """The side that a seat is on, and the most that it would spend there in all."""
    wish = interest(mind, seat)
    budget = abs(wish) * share / (cash_worth(mind.game) if mind.skill.plans_cash else 1.5)
    return "yay" if wish > 0 else "nay", round(budget * (1 + 0.15 * mind.traits.daring))


def votes_short(game: Public, side: Side) -> int:
    margin = votes_for(game, "yay") - votes_for(game, "nay")
    return 1 - margin if side == "yay" else margin


def lobby(mind: Mind) -> Move:
    game, seat = mind.game, mind.seat
    promised = promised_side(game, seat)
    if promised and (owed := votes_owed(game, seat)):
        return Lobby(promised, owed)
    has_begun = any(it.seat == seat for it in game.lobbying)
    if not mind.skill.lobbies or (not has_begun and mind.slips()):
        return Pass()
    side, budget = stance(mind, seat, OPEN_SHARE)
    budget = min(budget - spent_on(game, seat, side), game.rent[seat])
    needed, against = votes_short(game, side), _opposition(mind, side)
    if mind.skill.reads_rivals:
        budget = min(game.rent[seat], budget * 2)
        needed += against
    elif needed <= 0 < needed + against:
        needed = 1  # A pass is final, so staying in the contest costs something.
    return Lobby(side, needed) if 0 < needed <= budget and promised in (None, side) else Pass()


def pledge(mind: Mind, budget: int) -> tuple[Side | None, int]:
    game, seat = mind.game, mind.seat
    promised, owed = promised_side(game, seat), votes_owed(game, seat)
    if not mind.skill.lobbies or mind.slips() or not is_voting(game):
        return promised, owed
    side, amount = stance(mind, seat, SEALED_SHARE)
    if promised not in (None, side):
        return promised, owed
    if mind.skill.reads_rivals:
        needed = _opposition(mind, side, SEALED_SHARE) + votes_short(game, side)
        amount = needed if needed <= amount * 3 else 0
    return side, max(owed, min(amount, budget))


def _opposition(mind: Mind, side: Side, share: float = OPEN_SHARE) -> int:
    """The most that any one rival who can still answer would add against."""
    game, most = mind.game, 0
    for rival in mind.rivals:
        if not (game.rules.turn_order and rival in game.passed):
            theirs, budget = stance(mind, rival, share)
            if theirs != side:
                most = max(most, min(game.rent[rival], budget - spent_on(game, rival, theirs)))
    return most
