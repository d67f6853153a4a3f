"""Deals: those that stand, those on offer, and the builder."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _
from markupsafe import Markup

from games.actions.play import NOTE_LIMIT
from games.errors import Invalid
from games.pages import offers
from games.pages.context import RenderContext
from games.pages.landlords.drafts import (
    OF_THIS_ROUND,
    ON_THE_POLICY,
    as_fields,
    chosen_in,
    read_clauses,
    rows,
)
from games.pages.landlords.faces import tile, tiles
from games.pages.landlords.street import show
from games.rulesets.base import Move, RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import ACTIONS, PROPERTIES
from games.rulesets.landlords.clauses import Clause, Give, Word
from games.rulesets.landlords.council import as_it_counts
from games.rulesets.landlords.deals import require_own_cards
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.rents import income, rent_of
from games.rulesets.landlords.sentences.deals import as_it_stands, read_back
from games.rulesets.landlords.sentences.names import copy_name
from games.rulesets.landlords.state import Promise, Public, rivals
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


def draft_sheet(context: RenderContext, refusal: Invalid | None = None) -> Markup:
    game: View = context.view.game
    me, partner = game.viewer, context.number("to", _partners(context))
    if me is None or partner is None:
        return offers.without_partner(context)
    query, hindrance = context.request.query, None
    with suppress(Invalid):  # An amount that is half typed is no fault yet, nor is an empty draft.
        if not refusal and (clauses := _drafted(context, me, partner)):
            hindrance = _weigh(context, me, partner, clauses)[1]
    homes = {
        seat: tiles(game, seat, also=_shown(query, seat, PROPERTIES)) for seat in (me, partner)
    }
    held = Counter(card for card in game.hand if card in ACTIONS)
    own_cards = held | _shown(query, me, ACTIONS)
    listed = {f"give-{seat}": [it.id for it in shown] for seat, shown in homes.items()}
    listed[f"give-{me}"] += sorted(own_cards.elements())
    seen, changed = _rent_changes(context, query)
    drafted_in, moved_on = _round_change(context, query)
    return show(
        context.refusing(refusal) if refusal else context,
        "sheets/draft",
        partner=partner,
        seen=seen,
        drafted_in=drafted_in,
        listed=offers.as_listed(listed),
        problems=[hindrance and hindrance.message, moved_on, *changed],
        refusal=refusal,
        tiles=homes,
        held=held,
        own_cards=own_cards,
        actions=ACTIONS,
        rows=partial(rows, query),
        copy_name=lambda home: context.say(copy_name(home)),
        can_lobby=game.phase != "jury" and not is_unopposed(game),
    )


def review_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    me, partner = game.viewer, context.number("to", _partners(context))
    if me is None or partner is None:
        return offers.without_partner(context)
    try:
        clauses = _drafted(context, me, partner)
    except Invalid as error:
        return draft_sheet(context, error)
    after, hindrance = _weigh(context, me, partner, clauses)
    if hindrance and not (clauses and offers.is_being_reviewed(context)):
        return draft_sheet(context, hindrance)
    seen, changed = _rent_changes(context, context.request.query)
    drafted_in, moved_on = _round_change(context, context.request.query)
    return show(
        context,
        "sheets/review",
        offer=m.Offer(partner, clauses),
        hindrance=hindrance and hindrance.message,
        fields=[("to", partner), ("round", drafted_in), *as_fields(clauses)],
        moved_on=moved_on,
        seen=seen,
        problems=changed + offers.replacing(context, partner) + _sealed_answer_warning(game, after),
        note_limit=NOTE_LIMIT,
        **_terms(game, me, partner, clauses, after),
    )


def offer_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    by_id = {offer.id: offer for offer in game.offers if offer.clauses}
    number = context.number("id", by_id)
    if number is None:
        return offers.ended(context, f.OfferClosed, f.DealStruck)
    by, to, clauses = by_id[number].by, by_id[number].to, by_id[number].clauses or ()
    replies = {
        move.__struct_config__.tag: move
        for move in context.moves
        if isinstance(move, Accept | Reject | Withdraw) and move.offer == number
    }
    note = context.offer_notes.get(number, "")
    after, hindrance = _weigh(context, by, to, clauses)
    terms = _terms(game, by, to, clauses, after)
    # A promise's words are one of the terms. Any other note is its writer's own.
    kept = note if by == game.viewer or terms["promiser"] is not None else ""
    fields = [("sheet", "draft"), ("to", terms["partner"]), *as_fields(clauses), ("note", kept)]
    draft = urlencode(fields)
    seen, changed = _rent_changes(context, QueryDict(draft))
    opened_in, moved_on = _round_change(context, QueryDict(draft))
    return show(
        context,
        "sheets/offer",
        by=by,
        replies=replies,
        note=note,
        hindrance=hindrance and hindrance.message,
        problems=[moved_on, *changed, *_sealed_answer_warning(game, after)],
        opened_in=opened_in,
        number=number,
        seen=seen,
        draft=draft,
        **terms,
    )


def _drafted(context: RenderContext, *parties: int) -> tuple[Clause, ...]:
    return tuple(it for seat in parties for it in read_clauses(context.request.query, seat))


def _shown(query: QueryDict, seat: int, among: Collection[str]) -> Counter[str]:
    """What a draft has listed or ticked, which stays in the list even if it has changed hands."""
    listed = Counter(key for key in offers.listed(query, f"give-{seat}") if key in among)
    return listed | Counter(chosen_in(query, f"give-{seat}", among))


def _weigh(
    context: RenderContext, by: int, to: int, clauses: Sequence[Clause]
) -> tuple[Public | None, Invalid | None]:
    """The game as the deal would leave it, or else why the viewer can see that it cannot be."""
    game: View = context.view.game
    assert game.viewer is not None
    try:
        after = after_deal(game, (by, to), clauses)
        require_own_cards(game.hand, game.viewer, clauses)
    except RuleViolation as refusal:
        return None, Invalid(context.say(refusal.reason), refusal.field)
    if reason := offers.why_lopsided(context, by, m.Offer(to, tuple(clauses))):
        return None, Invalid(context.say(reason))
    return after, None


def _terms(
    game: View, by: int, to: int, clauses: Sequence[Clause], after: Public | None
) -> dict[str, object]:
    outcomes = {
        it: (income(game, it), after.rent[it], income(after, it)) for it in (by, to) if after
    }
    gifts = [clause for clause in clauses if isinstance(clause, Give)]
    return {
        "partner": to if by == game.viewer else by,
        "sentence": read_back(by, to, clauses),
        "promiser": next((clause.by for clause in clauses if isinstance(clause, Word)), None),
        "traded": [tile(game, home, gift.by) for gift in gifts for home in gift.properties],
        "outcomes": outcomes,
    }


def _rent_changes(context: RenderContext, deal: QueryDict) -> tuple[str, list[str]]:
    game: View = context.view.game
    rents = dict.fromkeys(PROPERTIES, 0)
    rents |= {home: rent_of(game, home, owner) for home, owner in game.owners.items()}
    names = [name for name in deal if name.startswith(("give-", "share-"))]
    chosen = {home for name in names for home in chosen_in(deal, name, game.owners)}
    seen, before = offers.changes(context.request.query, rents, chosen)
    sentence = _("%(home)s has changed: it paid %(then)s, and now pays %(now)s.")
    return seen, [
        sentence % {"home": context.say(copy_name(home)), "then": then, "now": rents[home]}
        for home, then in before.items()
    ]


def _round_change(context: RenderContext, deal: QueryDict) -> tuple[int, str]:
    """The round that the deal's “this round” meant, and a warning if that round is over."""
    game: View = context.view.game
    filled = {name.partition("-")[0] for name in deal if deal.get(name, "").strip()}
    then = context.number("round", range(1, game.round))
    if then is None or filled.isdisjoint(OF_THIS_ROUND):
        return game.round, ""
    if filled.isdisjoint(ON_THE_POLICY):
        sentence = _("Round %(then)s is over. “This round” now means round %(now)s.")
    else:
        sentence = _("Round %(then)s is over. This now concerns round %(now)s’s policy instead.")
    return then, sentence % {"then": then, "now": game.round}


def _sealed_answer_warning(game: View, after: Public | None) -> list[str]:
    me, answer = game.viewer, game.own_answer
    if me is None or answer is None or after is None:
        return []
    if as_it_counts(after, me, answer) == as_it_counts(game, me, answer):
        return []
    return [_("If it is accepted, your sealed answer changes to fit the deal and your cash.")]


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
