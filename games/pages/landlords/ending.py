"""When the game can end, as far as anyone at the table can tell."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rulesets.landlords import rules
from games.rulesets.landlords.cards import LAND_TAX
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.state import Public


def last_rounds(game: Public) -> range:
    """The rounds that could be the last."""
    if game.last_round:
        return range(game.round, game.round + 1)
    if game.policy != LAND_TAX and not game.tax_defeats:
        return range(max(rules.TAX_PLACES[0], _next_vote(game)), rules.LAST_ROUND + 1)
    first = game.round if game.policy else _next_vote(game)
    return range(first, first + rules.TAX_VOTES - game.tax_defeats + 1)


def is_last_round(game: Public) -> bool:
    return last_rounds(game)[-1] == game.round


def collections_left(game: Public) -> range:
    """How many there could be, with this round's."""
    rounds = last_rounds(game)
    return range(rounds.start - game.round + 1, rounds.stop - game.round + 1)


def time_to_pay_back(game: Public) -> str:
    left = collections_left(game)
    if len(left) > 1:
        span = {"least": left[0], "most": left[-1]}
        return _("The game has %(least)d to %(most)d collections left.") % span
    return ngettext(
        "The game has %(count)d collection left.",
        "The game has %(count)d collections left.",
        left[0],
    ) % {"count": left[0]}


def tax_outlook(game: Public) -> str:
    if game.last_round or game.winners:
        return ""
    if is_last_round(game):
        return _("The Land Tax passes this round without a vote, and ends the game.")
    if is_unopposed(game):
        return _("The Land Tax passes next round without a vote, and ends the game.")
    if game.policy == LAND_TAX and game.tax_defeats + 1 == rules.TAX_VOTES:
        return _("The Land Tax ends the game now, or next round without a vote.")
    if game.policy == LAND_TAX:
        return _("The Land Tax ends the game if it passes, and returns if it fails.")
    rounds = last_rounds(game)
    span = {"first": rounds[0], "last": rounds[-1]}
    return _("The game ends when the Land Tax passes, in round %(first)d to %(last)d.") % span


def _next_vote(game: Public) -> int:
    """The round in which the next policy is turned over."""
    return game.round if game.phase == "draw" else game.round + 1
