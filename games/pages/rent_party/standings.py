"""How far the game has come, and how each player stands."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.pages.base import Sign, Standing
from games.pages.context import RenderContext
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import passes_of


def progress(context: RenderContext) -> str:
    game: View = context.view.game
    if game.winners:
        return _("Game over")
    if game.last_round or game.round == game.rules.round_limit:
        return _("Last round")
    facts = {"round": game.round, "limit": game.rules.round_limit}
    if game.rules.round_limit:
        return _("Round %(round)d of %(limit)d") % facts
    return _("Round %(round)d") % facts


def standing(context: RenderContext, seat: int) -> Standing:
    game: View = context.view.game
    signs = [Sign("pass", _("holds a Jail pass")) for _deck in passes_of(game, seat)]
    if game.jail[seat] is not None:
        signs.insert(0, Sign("bars", _("in Jail")))
    return Standing(game.cash[seat], tuple(signs), f"sheet=deeds&seat={seat}")


def final_scores(context: RenderContext) -> tuple[str, Sequence[int]]:
    game: View = context.view.game
    return _("Net worth"), game.net_worth
