"""Deals: those that stand, those on offer, and the builder."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from markupsafe import Markup

from games.actions.play import NOTE_LIMIT
from games.errors import Invalid
from games.pages.context import NOTHING, RenderContext
from games.pages.landlords.drafts import as_fields, read_clauses
from games.pages.landlords.faces import tiles
from games.pages.landlords.street import show
from games.rulesets.base import Move, RuleViolation
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.clauses import Clause, Word
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.rents import income
from games.rulesets.landlords.sentences.deals import as_it_stands, read_back
from games.rulesets.landlords.state import Promise, rivals
from games.rulesets.landlords.vetting import after_deal
from games.rulesets.landlords.view import View
from games.rulesets.offers import Accept, Reject, Withdraw
from games.rulesets.phrase import Phrase


@dataclass(frozen=True)
class Undertaking:
    parties: tuple[int, int]
    sentence: Phrase
    words: str | None
    """Of a promise in free text. Empty if they were erased or muted."""
    called: bool
    call: Move | None
    verdicts: dict[bool | None, Move]


def promises(context: RenderContext) -> list[Undertaking]:
    game: View = context.view.game
    return [_undertaking(context, game, promise) for promise in game.promises]


def deals_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    incomes = {seat: income(game, seat) for seat in _partners(context)}
    return show(context, "sheets/deals", partners=incomes, promises=promises(context))


def draft_sheet(context: RenderContext, problem: str = "") -> Markup:
    game: View = context.view.game
    me, partner = game.viewer, context.number("to", _partners(context))
    if me is None or partner is None:
        return NOTHING
    return show(
        context,
        "sheets/draft",
        partner=partner,
        problem=problem,
        tiles={seat: tiles(game, seat) for seat in (me, partner)},
        actions=ACTIONS,
        can_lobby=game.phase != "jury" and not is_unopposed(game),
    )


def review_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me, partner = game.viewer, context.number("to", _partners(context))
    if me is None or partner is None:
        return NOTHING
    try:
        clauses = [it for seat in (me, partner) for it in read_clauses(context.request.query, seat)]
    except Invalid as error:
        return _refused_draft(context, error)
    terms = _terms(context, me, partner, clauses)
    if terms["hindrance"]:
        return _refused_draft(context, Invalid(str(terms["hindrance"]), str(terms["at_fault"])))
    offer = m.Offer(partner, tuple(clauses))
    return show(context, "sheets/review", offer=offer, note_limit=NOTE_LIMIT, **terms)


def _refused_draft(context: RenderContext, refusal: Invalid) -> Markup:
    return draft_sheet(context.refusing(refusal), "" if refusal.field else refusal.message)


def offer_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    offers = {offer.id: offer for offer in game.offers if offer.clauses}
    number = context.number("id", offers)
    if number is None:
        return NOTHING
    offer = offers[number]
    replies = {
        move.__struct_config__.tag: move
        for move in context.moves
        if isinstance(move, Accept | Reject | Withdraw) and move.offer == number
    }
    note = context.offer_notes.get(number, "")
    terms = _terms(context, offer.by, offer.to, offer.clauses or ())
    return show(context, "sheets/offer", by=offer.by, replies=replies, note=note, **terms)


def _terms(
    context: RenderContext, by: int, to: int, clauses: Sequence[Clause]
) -> dict[str, object]:
    game: View = context.view.game
    partner = to if by == game.viewer else by
    outcomes, hindrance, at_fault = {}, "", ""
    try:
        after = after_deal(game, (by, to), clauses)
        outcomes = {it: (income(game, it), after.rent[it], income(after, it)) for it in (by, to)}
    except RuleViolation as refusal:
        hindrance, at_fault = context.say(refusal.reason), refusal.field
    return {
        "partner": partner,
        "sentence": read_back(by, to, clauses) if clauses else None,
        "promiser": next((clause.by for clause in clauses if isinstance(clause, Word)), None),
        "outcomes": outcomes,
        "hindrance": hindrance,
        "at_fault": at_fault,
        "draft": urlencode([("sheet", "draft"), ("to", partner), *as_fields(clauses)]),
    }


def _partners(context: RenderContext) -> list[int]:
    game: View = context.view.game
    me = game.viewer
    return [] if me is None or game.out[me] or game.winners else rivals(game, me)


def _undertaking(context: RenderContext, game: View, promise: Promise) -> Undertaking:
    words = None
    if isinstance(promise.clause, Word) and promise.deal is not None:
        words = context.offer_notes.get(promise.deal, "")
    call = m.CallVote(promise.id)
    return Undertaking(
        (promise.clause.by, promise.to),
        as_it_stands(promise, game.round),
        words,
        promise.called,
        call if call in context.moves else None,
        {
            it.kept: it
            for it in context.moves
            if isinstance(it, m.Verdict) and it.promise == promise.id
        },
    )
