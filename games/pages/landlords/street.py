"""What lies on the table: the goal, the policies, everyone's properties, and the viewer's hand."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.pages import log
from games.pages.base import Chip, Sign
from games.pages.context import NOTHING, RenderContext
from games.pages.landlords.ending import is_last_round, last_rounds, tax_outlook
from games.pages.landlords.faces import FACES, HOME_FACES, Face, sale, tiles
from games.pages.rendering import render
from games.rulesets.landlords import moves as m
from games.rulesets.landlords import rules
from games.rulesets.landlords.cards import LAND_TAX
from games.rulesets.landlords.clauses import SIDES
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.rents import income, swing
from games.rulesets.landlords.sentences.names import SIDE_NAMES, signed
from games.rulesets.landlords.state import still_in, votes_for
from games.rulesets.landlords.view import View
from games.rulesets.phrase import joined


def show(context: RenderContext, template: str, **values: object) -> Markup:
    common = {"faces": FACES, "homes": HOME_FACES, "sides": SIDE_NAMES, "rules": rules}
    return context.render(f"landlords/{template}", game=context.view.game, **common, **values)


def stage(regions: Mapping[str, Markup]) -> Markup:
    return render("landlords/stage", regions=regions)


class Motion(NamedTuple):
    """The policy on the table: what it would do to each player, and how the vote stands."""

    face: Face
    swings: dict[int, tuple[int, str]]
    votes: dict[str, int]
    ends_game: bool
    is_unopposed: bool


def motion(game: View) -> Motion | None:
    if game.policy is None:
        return None
    swings = {seat: swing(game, game.policy, seat) for seat in still_in(game)}
    return Motion(
        FACES[game.policy],
        {seat: (change, signed(change)) for seat, change in swings.items()},
        {side: votes_for(game, side) for side in SIDES},
        game.policy == LAND_TAX,
        is_unopposed(game),
    )


def goal(context: RenderContext) -> Markup:
    game: View = context.view.game
    if game.winners:
        return NOTHING
    return show(context, "goal", last_rounds=last_rounds(game), outlook=tax_outlook(game))


def on_the_table(context: RenderContext) -> Markup:
    game: View = context.view.game
    if game.policy is None or game.winners:
        return NOTHING
    return show(context, "motion", motion=motion(game))


def latest(context: RenderContext) -> Markup:
    told = log.caption(context, 2, lines=1)
    return context.part("landlords/latest", text=context.say(joined(told))) if told else NOTHING


def policies(context: RenderContext) -> Markup:
    return show(context, "policies")


def street(context: RenderContext) -> Markup:
    game: View = context.view.game
    estates = {seat: (tiles(game, seat), income(game, seat)) for seat in still_in(game)}
    return show(context, "street", estates=estates)


def lots(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not (game.lots or game.next_lots) or game.winners:
        return NOTHING
    me = context.view.viewer
    now = [sale(game, home, me) for home in game.lots]
    later = [sale(game, home, me) for home in game.next_lots if not is_last_round(game)]
    return show(context, "lots", now=now, later=later)


def hand(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or game.out[me] or game.winners:
        return NOTHING
    if game.viewer is None:  # The page of an emailed link.
        count = game.hand_sizes[me]
        return show(context, "hidden_hand", count=count) if count else NOTHING
    playable = {move.card for move in context.moves if isinstance(move, m.PlayAction | m.PlayIssue)}
    cards = sorted(
        game.hand, key=lambda card: (FACES[card].family != "issue", card not in playable)
    )
    return show(context, "hand", cards=cards, playable=playable)


def progress(game: View) -> str:
    if game.winners:
        return _("Game over")
    if is_last_round(game):
        return _("Last round")
    return _("Round %(round)d") % {"round": game.round}


def chip(context: RenderContext, seat: int) -> Chip:
    game: View = context.view.game
    signs = [Sign("shield", _("has a defense armed")) for _shield in game.shields[seat]]
    rent = "" if game.winners else _("+%(rent)d rent") % {"rent": income(game, seat)}
    return Chip(tuple(signs), f"sheet=player&seat={seat}", note=rent)
