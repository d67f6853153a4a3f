"""Which card to play, and on what."""

from games.rulesets.landlords.actions import gain_from, victim_of
from games.rulesets.landlords.cards import ACTIONS, ISSUES, PROPERTIES
from games.rulesets.landlords.cards import vocabulary as v
from games.rulesets.landlords.cpu.lobbying import interest, votes_short
from games.rulesets.landlords.cpu.mind import Mind
from games.rulesets.landlords.cpu.worth import (
    buying_profit,
    collections_left,
    home_worth,
    prospects,
)
from games.rulesets.landlords.moves import PlayAction, PlayIssue
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.rents import card_change, issues_on, rent_of, stays
from games.rulesets.landlords.state import holdings, still_in

WORTH_LOBBYING = 3


def issue(mind: Mind) -> PlayIssue | None:
    options = [move for move in mind.legal if isinstance(move, PlayIssue)]
    if not options:
        return None
    game, threat = mind.game, _threats(mind)

    def harm(move: PlayIssue) -> float:
        owner = game.owners[move.property]
        loss = min(ISSUES[move.card].lowers, rent_of(game, move.property, owner))
        return -loss if owner == mind.seat else (loss + 0.1) * threat[owner]

    on_rivals = [move for move in options if game.owners[move.property] != mind.seat]
    if on_rivals and mind.slips():
        return mind.random.choice(on_rivals)
    return max(mind.random.sample(options, len(options)), key=harm)


def action(mind: Mind) -> PlayAction | None:
    options = [
        move for move in mind.legal if isinstance(move, PlayAction) and not _can_wait(mind, move)
    ]
    if not options or mind.slips():
        return None
    has_victim = any(victim_of(mind.game, mind.seat, move) is not None for move in options)
    threat = _threats(mind) if has_victim else {}
    merits = {
        move: _merit(mind, move, threat) for move in mind.random.sample(options, len(options))
    }
    best = max(merits, key=lambda move: merits[move])
    return best if merits[best] > 0 else None


def _can_wait(mind: Mind, move: PlayAction) -> bool:
    """A gain shown before the issues are played draws them, so it is kept for the policy phase."""
    game = mind.game
    if game.phase != "draw" or is_unopposed(game):
        return False
    match ACTIONS[move.card].does:
        case v.Gain():
            return not buying_profit(game)
        case v.Improve() | v.Fix() | v.Sell():
            return True
    return False


def _threats(mind: Mind) -> dict[int, float]:
    """How much it wants to hurt each seat: most of all, whoever looks like winning."""
    game = mind.game
    scores = {it: prospects(game, it) for it in still_in(game)}
    best = max(1, *scores.values())
    return {seat: 0.1 + score / best for seat, score in scores.items()}


def _merit(mind: Mind, move: PlayAction, threat: dict[int, float]) -> float:
    """Above 0 if the card is better played now than kept."""
    game, seat, home = mind.game, mind.seat, move.property or ""
    victim, left = victim_of(game, seat, move), collections_left(game)
    match effect := ACTIONS[move.card].does:
        case v.Gain():
            return gain_from(game, seat, effect)
        case v.Take() if victim is not None:
            return threat[victim]
        case v.Steal() if victim is not None:
            return threat[victim] * game.hand_sizes[victim]
        case v.Spoil(amount) if victim is not None:
            return threat[victim] * min(amount, rent_of(game, home, victim))
        case v.Improve():
            return rent_of(game, home, seat)
        case v.Fix():
            homes = [home] if home else holdings(game, seat)
            issues = [card for each in homes for card in issues_on(game, each)]
            saved = sum(-card_change(card) * (left if stays(card) else 1) for card in issues)
            return saved - (1 if left > 2 else 0)
        case v.Sway() if move.side:
            if votes_short(game, move.side) < -1:
                return 0
            wish = interest(mind, seat) * (1 if move.side == "yay" else -1)
            return wish - WORTH_LOBBYING if mind.skill.lobbies else 0
        case v.Sell(times_base):
            return times_base * PROPERTIES[home].base - home_worth(game, home, seat)
    return 1
