"""How far the game has come, and how each player stands."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.pages.base import Sign, Standing
from games.pages.context import RenderContext
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import passes_of, still_in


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
    sheet, tab = f"sheet=deeds&seat={seat}", tab_of(game, seat)
    if game.market:
        worths = game.net_worth
        place = 1 + sum(worths[other] > worths[seat] for other in still_in(game))
        note = _("Tab %s") % f"{tab:,}" if tab else _("Cash %s") % f"{game.cash[seat]:,}"
        return Standing(worths[seat], tuple(signs), sheet, note, place)
    if tab:
        signs.insert(0, Sign("tab", _("on the tab")))
    # Cash pays a tab first, so nobody has both.
    return Standing(game.cash[seat] - tab, tuple(signs), sheet)


def final_scores(context: RenderContext) -> tuple[str, Sequence[int]]:
    game: View = context.view.game
    return _("Net worth"), game.net_worth
