"""What the dock asks, and the forms that are typed into."""

from statistics import fmean

from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.amounts import amount_in, read_amount
from games.errors import Invalid
from games.pages.base import ended_decision
from games.pages.context import RenderContext
from games.pages.landlords.bargains import promises
from games.pages.landlords.drafts import side_in
from games.pages.landlords.ending import collections_left, is_last_round, time_to_pay_back
from games.pages.landlords.faces import sale
from games.pages.landlords.street import motion, show
from games.pages.landlords.suggestions import card_that_gains, first_action
from games.pages.waiting import waiting
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.auction import open_lot
from games.rulesets.landlords.cards import LAND_TAX, PROPERTIES
from games.rulesets.landlords.council import as_it_counts, has_a_choice
from games.rulesets.landlords.cpu.worth import AVERAGE_BASE
from games.rulesets.landlords.legal import safe_target
from games.rulesets.landlords.policies import is_voting
from games.rulesets.landlords.promises import free_rent, may_bid, promised_side, votes_owed
from games.rulesets.landlords.rules import PRICE
from games.rulesets.landlords.state import votes_for
from games.rulesets.landlords.view import View


def decision(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or game.out[me]:
        return waiting(context)
    offers = [offer for offer in game.offers if offer.to == me]
    to_judge = [promise for promise in promises(context) if promise.verdicts]
    if game.waiting.get(me) == "verdict" and to_judge:
        return show(context, "decisions/verdict", promise=to_judge[0])
    may_end = game.policy == LAND_TAX or is_last_round(game)
    flags = show(
        context,
        "flags",
        offers=offers,
        to_judge=to_judge,
        unplayed=first_action(context) if may_end and me in game.waiting else None,
        is_last_round=is_last_round(game),
    )
    return flags + _asked(context, game, me)


def council_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or not context.can("seal"):
        is_sealed = game.own_answer is not None
        reason = _("Your answer is already sealed.") if is_sealed else _("The council has ended.")
        return ended_decision(context, _("Your secret answer"), reason)
    return show(
        context,
        "sheets/council",
        lots=[(sale(game, home, me), may_bid(game, me, home)) for home in game.lots],
        motion=motion(game) if _can_pledge(game, me) else None,
        time_left=time_to_pay_back(game),
        **_obligation(game, me),
    )


def read_bid(form: QueryDict) -> m.Bid:
    return m.Bid(read_amount(form.get("amount", ""), "amount"))


def read_lobby(form: QueryDict) -> m.Lobby:
    side = side_in(form, "side")
    if side is None:
        raise Invalid(_("Choose Yay or Nay."))
    return m.Lobby(side, read_amount(form.get("amount", ""), "amount"))


def read_seal(form: QueryDict) -> m.Seal:
    maxima = {home: amount_in(form, home) for home in PROPERTIES if form.get(home, "").strip()}
    side, pledge = side_in(form, "side"), amount_in(form, "pledge")
    if side and not pledge:
        raise Invalid(_("You picked a side: say how much you pledge on it."), "pledge")
    return m.Seal(maxima, side, pledge)


def _asked(context: RenderContext, game: View, me: int) -> Markup:
    match game.waiting.get(me):
        case "draw":
            return _draw_turn(context, game, me)
        case "buy":
            offered = sale(game, game.turned[me], me)
            return show(
                context,
                "decisions/buy",
                sale=offered,
                can_pay_back=_can_pay_back(game, offered.tile.rent + offered.elsewhere),
                time_left=time_to_pay_back(game),
                is_last_round=is_last_round(game),
            )
        case "bid" if lot := open_lot(game):
            return show(
                context, "decisions/bid", sale=sale(game, lot, me), spare=free_rent(game, me)
            )
        case "lobby":
            margin = votes_for(game, "yay") - votes_for(game, "nay")
            return show(
                context,
                "decisions/lobby",
                margin=margin,
                motion=motion(game),
                **_obligation(game, me),
            )
        case "council":
            return show(
                context,
                "decisions/council",
                motion=motion(game) if is_voting(game) else None,
                can_answer=has_a_choice(game, me),
                can_pledge=_can_pledge(game, me),
                **_obligation(game, me),
            )
    if game.own_answer is None:
        if me in game.excused and is_voting(game) and not has_a_choice(game, me):
            return waiting(context) + show(context, "decisions/excused")
        return waiting(context)
    answer = as_it_counts(game, me, game.own_answer)
    has_changed = answer != game.own_answer
    return waiting(context) + show(context, "decisions/sealed", answer=answer, changed=has_changed)


def _draw_turn(context: RenderContext, game: View, me: int) -> Markup:
    issue = context.can("play_issue")
    if isinstance(issue, m.PlayIssue):
        aimed = m.PlayIssue(issue.card, safe_target(game, me, issue.card))
        return show(context, "decisions/issue", issue=aimed)
    stay, short = m.EndTurn(stay=True), _short_of_turning(game, me)
    can_pay_back = _can_pay_back(game, AVERAGE_BASE)
    return show(
        context,
        "decisions/draw",
        stay=stay if stay in context.moves else None,
        short=short,
        action=first_action(context),
        windfall=card_that_gains(context, me, short) if short and can_pay_back else None,
        can_pay_back=can_pay_back,
        time_left=time_to_pay_back(game),
        council_is_next=game.rules.one_visit and has_a_choice(game, me),
        can_pledge=_can_pledge(game, me),
    )


def _can_pay_back(game: View, rent: float) -> bool:
    """Whether a property is likely to earn its price, which picks the dock's main button."""
    return rent * fmean(collections_left(game)) >= PRICE


def _can_pledge(game: View, me: int) -> bool:
    return is_voting(game) and game.rent[me] > 0


def _short_of_turning(game: View, me: int) -> int:
    """The cash that the seat lacks, if nothing else keeps it from turning over a property."""
    has_any = game.face_down[me] and me not in game.stopped
    return max(0, PRICE - free_rent(game, me)) if has_any else 0


def _obligation(game: View, me: int) -> dict[str, object]:
    return {"promised": promised_side(game, me), "owed": votes_owed(game, me)}
