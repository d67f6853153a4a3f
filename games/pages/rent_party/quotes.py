"""“What would you take for it?”, asked of a CPU from a draft offer."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from games.errors import Invalid
from games.pages import offers
from games.pages.context import RenderContext
from games.pages.rent_party import trades
from games.rulesets.cpu.seat import say
from games.rulesets.cpu.talk import Occasion, Remark
from games.rulesets.rent_party.moves import NOTHING, Offer
from games.rulesets.rent_party.trade import why_not_give
from games.rulesets.rent_party.view import View


def quote_sheet(context: RenderContext) -> Markup:
    """The answer is worked out afresh as the game moves on, so the terms on show always hold."""
    game: View = context.view.game
    me, cpu = context.view.viewer, context.number("to", trades.partners_of(context))
    if me is None or cpu is None:
        return trades.draft_sheet(context)
    query = context.request.query
    # Once the form holds the CPU's terms, what the player had put in is kept beside them.
    own = "offered" if offers.is_being_reviewed(context) else "give"
    draft = Offer(cpu, trades.ticked_on(query, own), trades.ticked_on(query, "take"))
    if draft.take == NOTHING:
        unasked = _("First tick what you want from %(name)s.") % {"name": context.name(cpu)}
        return trades.draft_sheet(context, Invalid(unasked))
    if reason := why_not_give(game, me, draft.give) or why_not_give(game, cpu, draft.take):
        return trades.draft_sheet(context, Invalid(context.say(reason)))
    if (quote := context.read_quote(cpu, draft)) is None:
        return trades.draft_sheet(context)

    # The line goes by the deeds, so that it stays put while the terms follow the game.
    remark = Remark(Occasion.QUOTE if quote.offer else Occasion.REFUSE, sum(draft.take.deeds))
    words = [say(context.table.ruleset, context.seats[cpu].token, remark), quote.words]
    offer = quote.offer if isinstance(quote.offer, Offer) else draft
    return trades.render_offer(
        context,
        "quote",
        me,
        offer,
        fields=trades.offer_fields(offer)
        + [("offered", it) for it in draft.give.deeds + draft.give.passes],
        words=" ".join(map(context.say, words)),
        will_sell=quote.offer is not None,
    )
