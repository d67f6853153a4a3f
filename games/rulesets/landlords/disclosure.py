"""What a finished game's record adds to the viewer's facts, so that every draw can be checked."""

from typing import Any

from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.clauses import Give


def disclose(fact: Fact) -> dict[str, Any]:
    match fact:
        case f.Shuffled(reserve, pile, policies):
            return {
                "properties": sorted(reserve),
                "actions": sorted(card for card in pile if card in ACTIONS),
                "issues": sorted(card for card in pile if card not in ACTIONS),
                "policies": sorted(policies),
            }
        case f.DealStruck(_, by, to, clauses):
            # The seed gives away every hand, but for these. A theft is drawn from a hand.
            handed = [
                {"by": gift.by, "to": to if gift.by == by else by, "card": card}
                for gift in clauses
                if isinstance(gift, Give)
                for card in gift.cards
            ]
            return {"handed": handed} if handed else {}
    return {}
