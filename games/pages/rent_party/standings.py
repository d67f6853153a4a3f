"""How far the game has come, and how each player stands."""

from django.utils.translation import gettext as _

from games.pages.base import Sign, Standing
from games.pages.context import RenderContext
from games.rulesets.rent_party import RENT_PARTY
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


def standing(context: RenderContext, seat: int) -> Standing:
    game: View = context.view.game
    signs = [Sign("pass", _("holds a Jail pass")) for _deck in passes_of(game, seat)]
    if game.jail[seat] is not None:
        signs.insert(0, Sign("bars", _("in Jail")))
    if tab := tab_of(game, seat):
        signs.insert(0, Sign("tab", _("on the tab")))
    return Standing(
        score=game.net_worth[seat],
        signs=tuple(signs),
        sheet=f"sheet=deeds&seat={seat}",
        # Cash pays a tab first, so nobody has both.
        cash=game.cash[seat] - tab,
        hides_score=is_choosing_tax(game, seat),
    )


def is_choosing_tax(game: View, seat: int) -> bool:
    """The choice between a flat tax and a tenth of one's net worth is made before counting."""
    return RENT_PARTY.uncounted(game) == seat
