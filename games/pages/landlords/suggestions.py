"""Which action the dock points to, since a hand is easily overlooked on a phone."""

from games.pages.context import RenderContext
from games.rulesets.landlords.actions import gain_from
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.cards import vocabulary as v
from games.rulesets.landlords.moves import PlayAction
from games.rulesets.landlords.view import View

_BRING_CASH = (v.Gain, v.Levy, v.Take, v.Improve, v.Fix)
_MAY_BACKFIRE = (v.Sway, v.Sell)


def first_action(context: RenderContext) -> str | None:
    """Of the cards that can be played now, one whose use is plainest."""

    def rank(card: str) -> tuple[bool, bool]:
        effect = ACTIONS[card].does
        return not isinstance(effect, _BRING_CASH), isinstance(effect, _MAY_BACKFIRE)

    playable = (move.card for move in context.moves if isinstance(move, PlayAction))
    return min(playable, key=rank, default=None)


def card_that_gains(context: RenderContext, me: int, amount: int) -> PlayAction | None:
    """The card that brings the most cash, if the whole hand brings that amount."""
    game: View = context.view.game
    gains = [
        (gain_from(game, me, effect), card)
        for card in game.hand
        if PlayAction(card) in context.moves and isinstance(effect := ACTIONS[card].does, v.Gain)
    ]
    return PlayAction(max(gains)[1]) if sum(gain for gain, _card in gains) >= amount else None
