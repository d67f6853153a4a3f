"""How far the game has come, and how each player stands."""

from django.utils.translation import gettext as _

from games.pages.base import Chip, Sign
from games.pages.context import RenderContext
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import passes_of


def progress(game: View) -> str:
    if game.winners:
        return _("Game over")
    if game.last_round or game.round == game.rules.round_limit:
        return _("Last round")
    facts = {"round": game.round, "limit": game.rules.round_limit}
    if game.rules.round_limit:
        return _("Round %(round)d of %(limit)d") % facts
    return _("Round %(round)d") % facts


def chip(context: RenderContext, seat: int) -> Chip:
    game: View = context.view.game
    signs = [Sign("pass", _("holds a Jail pass")) for _deck in passes_of(game, seat)]
    if game.jail[seat] is not None:
        signs.insert(0, Sign("bars", _("in Jail")))
    if tab := tab_of(game, seat):
        signs.insert(0, Sign("tab", _("on the tab")))
    # Cash pays a tab first, so nobody has both.
    return Chip(tuple(signs), f"sheet=deeds&seat={seat}", cash=game.cash[seat] - tab)
