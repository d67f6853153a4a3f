"""Which rule each decision falls under, and what a first game explains."""

from collections.abc import Callable

from games.pages.base import Guide, Tip
from games.pages.context import RenderContext
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import JAIL_FEE
from games.rulesets.rent_party.building import could_build
from games.rulesets.rent_party.view import View

_RULES = {"roll": "turn", "end_turn": "turn", "buy": "buying", "tax": "taxes", "debt": "debt"}


def _rule(context: RenderContext) -> str:
    game: View = context.view.game
    if auction := game.auction:
        return "estates" if auction.estate else "sealed-bids" if auction.sealed else "auctions"
    decision = _decision(context)
    if game.market and not game.debts:
        return "market-days"
    if decision is None:
        return "clocks" if context.view.deadlines else "turn"
    if decision == "roll" and _is_jailed(context):
        return "jail"
    return "bankruptcy" if decision == "debt" and context.can("bankrupt") else _RULES[decision]


def _decision(context: RenderContext) -> str | None:
    decision: str | None = context.view.game.waiting.get(context.view.viewer)
    return decision


def _is_jailed(context: RenderContext) -> bool:
    return context.view.game.jail[context.view.viewer] is not None


def _was_charged_rent(context: RenderContext) -> bool:
    """Whether the viewer stands on a rival's deed that is not mortgaged."""
    game, me = context.view.game, context.view.viewer
    return game.owners[game.at[me]] not in (None, me) and not game.mortgaged[game.at[me]]


def _can_build(context: RenderContext) -> bool:
    """Not on an emailed link or a covered device, which have only the public's view."""
    game: View = context.view.game
    return game.viewer is not None and could_build(game, game.viewer)


def _has_a_road_ahead(context: RenderContext) -> bool:
    """The first rounds have few rents to show, and other things to explain."""
    return _decision(context) in ("roll", None) and context.view.game.round > 2


def _needs_cash(context: RenderContext) -> bool:
    is_short = _decision(context) == "buy" and not context.can("buy")
    return is_short or any(context.view.game.mortgaged)


def _has_an_offer(context: RenderContext) -> bool:
    return any(offer.to == context.view.viewer for offer in context.view.proposals)


def _in_a_turn(applies: Callable[[RenderContext], bool]) -> Callable[[RenderContext], bool]:
    """A market has no room for what the last turn left on the board."""
    return lambda context: not context.view.game.market and applies(context)


RENT_PARTY_GUIDE = Guide(
    page="rules",
    rule=_rule,
    tips=(
        Tip(
            "debt",
            _("The game waits while you raise the money: sell, mortgage or trade."),
            lambda context: _decision(context) == "debt",
        ),
        Tip(
            "buying",
            _("Buy its deed, and everyone who lands here pays you rent."),
            lambda context: _decision(context) == "buy",
        ),
        Tip(
            "sealed-bids",
            _("You get one secret bid. The highest wins, and pays what it bid."),
            lambda context: _decision(context) == "bid" and context.view.game.auction.sealed,
        ),
        Tip(
            "auctions",
            _("The top bid wins, even under the price. Once you pass, you’re out."),
            lambda context: _decision(context) == "bid" and not context.view.game.auction.sealed,
        ),
        Tip(
            "market-days",
            _("The highest secret price buys a whole set. Its owners must sell, and are paid."),
            lambda context: _decision(context) == "market",
        ),
        Tip(
            "tabs",
            _("The bank paid what you couldn’t. Your income pays off this tab first."),
            lambda context: context.view.viewer in context.view.game.tabs,
        ),
        Tip(
            "jail",
            _("Doubles, a pass or {fee} bucks get you out. You still collect rent.", fee=JAIL_FEE),
            _in_a_turn(_is_jailed),
        ),
        Tip(
            "trades",
            _("An offer! Accept it, reject it or send your own. Play goes on meanwhile."),
            _has_an_offer,
        ),
        Tip(
            "building",
            _("A whole color set doubles its rent. Tap Deeds to add houses for more."),
            _in_a_turn(_can_build),
        ),
        Tip(
            "rent",
            _("Land on someone’s deed, and you pay them rent automatically."),
            _in_a_turn(_was_charged_rent),
        ),
        Tip(
            "cards",
            _("Cards take effect at once. Only a Jail pass is kept for later."),
            _in_a_turn(lambda context: context.view.game.card is not None),
        ),
        Tip(
            "mortgages",
            _("Mortgage a deed for half its price. It earns no rent until you repay."),
            _in_a_turn(_needs_cash),
        ),
        Tip(
            "reading-the-board",
            _("Your next roll ends on the yellow road. Dark tags are what you would pay."),
            _in_a_turn(_has_a_road_ahead),
        ),
    ),
)
