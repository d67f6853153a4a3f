"""The regions that every table has. Each has its place in templates/table/table.html."""

from copy import copy
from itertools import islice

from django.utils.translation import gettext
from markupsafe import Markup

from games.pages import finish, guide, local, log
from games.pages.base import GamePage, Region
from games.pages.context import NOTHING, RenderContext
from games.pages.recap import finale
from games.pages.registry import GAME_PAGES
from games.rulesets.base import Timing
from games.rulesets.phrase import Phrase
from games.table import sentences
from games.table.facts import NudgeFailed, OutageCredited, SeatsPutBack, StrikesTakenBack, Struck
from games.table.player_state import strike_warning
from games.table.standings import standings

OUTAGE_SHOWN_FOR_MOVES = 6
SERVER_FAULTS = OutageCredited | NudgeFailed | SeatsPutBack | StrikesTakenBack


def _game(context: RenderContext) -> GamePage:
    return GAME_PAGES[context.table.game]


def _headline(context: RenderContext) -> Markup:
    return context.cached_part(
        "headline", progress=_game(context).progress(context.view.game), title=context.table.title
    )


def _latest_fault(context: RenderContext) -> Phrase | None:
    """A fault is no longer news once a strike follows it, or the wait that it caused is over."""
    for seen in islice(context.recent.values(), OUTAGE_SHOWN_FOR_MOVES):
        for fact in seen.facts:
            if isinstance(fact, Struck):
                return None
            if isinstance(fact, NudgeFailed) and fact.seat not in context.view.awaited:
                continue
            if isinstance(fact, SERVER_FAULTS):
                return sentences.tell(fact)
    return None


def _notices(context: RenderContext) -> Markup:
    view, outage = context.view, _latest_fault(context)
    return context.cached_part(
        "notices",
        speed=context.table.terms.speed,
        outage=outage and context.say(outage),
        held_for=view.hold and context.names(view.hold.seats),
        held_until=view.hold and view.hold.until,
        ends_at=None if view.pause else view.ends_at,
    )


def _stand_in_title(context: RenderContext, seat: int) -> str:
    if (stand_in := context.view.stand_ins.get(seat)) is None:
        return ""
    return gettext("Away") if stand_in.until else gettext("Stand-in")


def _players(context: RenderContext) -> Markup:
    view, game, awaited = context.view, _game(context), context.view.awaited
    ranked = standings(context.table.ruleset, view)
    is_level = all(one.place == 1 for one in ranked if not one.is_out)
    score_name = context.say(context.table.ruleset.score_name)
    chips = [
        context.cached_part(
            "player",
            seat=seat,
            name=context.name(seat),
            avatar=context.avatar(seat),
            level=context.seats[seat].level_title or _stand_in_title(context, seat),
            chip=game.chip(context, seat),
            score=None if is_hidden else score,
            score_name=score_name,
            place=place,
            is_leading=place == 1 and not is_level,
            strikes=0 if seat in view.stand_ins else view.strikes[seat],
            strike_limit=view.strike_limit,
            is_out=is_out,
            is_awaited=seat in awaited,
            is_disconnected=seat in context.disconnected,
        )
        for seat, place, score, is_out, is_hidden in ranked
    ]
    return context.part("players", chips=chips)


def _log_head(context: RenderContext) -> Markup:
    estimate = finish.for_table(context)
    return context.cached_part("log_head", finish=context.say(estimate) if estimate else "")


def _log(context: RenderContext) -> Markup:
    head = context.reuse(_log_head, context.table.version)
    return context.part("log", head=head, lines=log.lines(context, context.passages))


def result(context: RenderContext) -> Markup:
    ruleset, view = context.table.ruleset, context.view
    return context.render(
        "finale",
        score_name=context.say(ruleset.score_name),
        scores=ruleset.scores(view.game),
        ranking=[one.seat for one in standings(ruleset, view)],
    )


def _finale(context: RenderContext) -> Markup:
    return result(context) + finale.at_table(context) if context.view.winners else NOTHING


def _decision(context: RenderContext) -> Markup:
    game, with_link = _game(context), copy(context)
    with_link.rule_link = guide.for_decision(context, game.guide)
    return game.decision(with_link)


def dock(context: RenderContext) -> Markup:
    view = context.view
    # A link can stand for days, so it takes no room from a decision.
    has_open_seats = (context.own.has_seat_link or view.offered) and view.viewer not in view.awaited
    if has_open_seats and view.viewer in view.still_in and not view.winners:
        return context.render("open_seats") + _dock(context)
    return _dock(context)


def _dock(context: RenderContext) -> Markup:
    view = context.view
    if view.winners:
        return context.render("over", rematch=context.read_rematch())
    if view.viewer is not None and view.viewer not in view.still_in:
        return context.render("out")
    if view.viewer in view.stand_ins or view.waits_for:
        return context.render("stand_in")
    if view.pause:
        template = "local/pause" if context.table.is_local else "pause"
        return context.render(template, rule_link=guide.for_table(context))
    if device := context.table.device:
        return local.shared_dock(context, device, _decision) + _warning(context)
    vote = context.render("vote", rule_link=guide.for_table(context)) if view.vote else NOTHING
    orders = context.reuse(_orders, (view.orders, not view.decision)) if view.orders else NOTHING
    parts = vote, local.asides(context), _decision(context), _warning(context), orders
    return NOTHING.join(filter(None, parts))


def _orders(context: RenderContext) -> Markup:
    return context.render("orders/status")


def _warning(context: RenderContext) -> Markup:
    """A market's form is taller than the screen, so it carries the warning in its own head."""
    view = context.view
    if any(ask.seat == view.viewer and ask.timing is Timing.MARKET for ask in view.asks.values()):
        return NOTHING
    warning = strike_warning(view, view.viewer)
    return context.cached_part("warning", words=context.say(warning)) if warning else NOTHING


REGIONS = (
    Region("headline", _headline),
    Region("notices", _notices),
    Region("finale", _finale),
    Region("players", _players),
    Region("log", _log),
    Region("tools", lambda context: _game(context).tools(context), public=False),
    Region("dock", dock, public=False),
)
