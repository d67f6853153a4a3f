"""One thought: answer an offer, play a card, try a deal, or else answer what is asked."""

from collections.abc import Mapping
from math import ceil
from random import Random

from games.rulesets.base import Move, Situation, Thought
from games.rulesets.cpu.talk import Occasion, remark
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.auction import open_lot
from games.rulesets.landlords.cpu import cards, dealing, lobbying, shopping
from games.rulesets.landlords.cpu.mind import SKILLS, Mind, Skill
from games.rulesets.landlords.promises import free_rent
from games.rulesets.landlords.state import OpenOffer
from games.rulesets.landlords.view import View
from games.rulesets.offers import Accept, Reject, Withdraw
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _

_REASONS = {
    "short": _("I would want about {amount} more."),
    "impossible": _("That deal cannot be kept as things stand."),
}


def think(situation: Situation[View], skill: Skill | None = None) -> Thought:
    game, seat = situation.view, situation.seat
    mind = Mind(
        seat,
        game,
        situation.legal,
        skill or SKILLS[situation.level],
        situation.traits,
        Random(situation.seed),
        dict(situation.memory),
    )
    if offer := next((offer for offer in game.offers if offer.to == seat), None):
        return _answer_offer(mind, offer)
    if seat not in game.waiting:
        return Thought(None, mind.memory)
    if card := cards.action(mind):
        return Thought(card, mind.memory)
    if situation.makes_offers and (thought := _try_a_deal(mind)):
        return thought
    move = _answer(mind)
    is_chatty = isinstance(move, m.Buy) and mind.random.random() < 0.15
    return Thought(move, mind.memory, remark(Occasion.PLEASED, mind.random) if is_chatty else None)


def explain(reason: str, values: Mapping[str, int]) -> Phrase:
    return Phrase(_REASONS[reason].template, dict(values))


def _answer(mind: Mind) -> Move:
    game, seat = mind.game, mind.seat
    # It cannot read a promise in free text, so it will not judge one.
    for move in mind.legal:
        if isinstance(move, m.Verdict) and move.kept is None:
            return move
    match game.waiting[seat]:
        case "buy":
            return shopping.buy_or_auction(mind)
        case "bid" if lot := open_lot(game):
            return shopping.bid(mind, lot)
        case "lobby":
            return lobbying.lobby(mind)
        case "council":
            maxima = shopping.maxima(mind, free_rent(game, seat))
            side, pledge = lobbying.pledge(mind, game.rent[seat] - sum(maxima.values()))
            return m.Seal(maxima, side, pledge)
    end_turn = m.EndTurn(stay=m.EndTurn(stay=True) in mind.legal)
    return cards.issue(mind) or (m.TurnOver() if shopping.wants_to_turn_over(mind) else end_turn)


def _answer_offer(mind: Mind, offer: OpenOffer) -> Thought:
    clauses, by, random = offer.clauses or (), offer.by, mind.random
    accept, reject = Accept(by, offer.id), Reject(by, offer.id)
    if accept not in mind.legal:
        return Thought(reject, mind.memory, remark(Occasion.REFUSE, random, by, "impossible"))
    merit = dealing.merit(mind, by, clauses) + 4 * mind.skill.slips
    if merit > 0:
        return Thought(accept, mind.memory, remark(Occasion.ACCEPT, random, by))
    if _first_this_round(mind, f"counter {by}") and (
        better := dealing.sweetened(mind, by, clauses)
    ):
        return Thought(better, mind.memory, remark(Occasion.COUNTER, random, by))
    said = remark(Occasion.REFUSE, random, by, "short", amount=ceil(-merit) + 1)
    return Thought(reject, mind.memory, said)


def _try_a_deal(mind: Mind) -> Thought | None:
    game = mind.game
    if game.waiting[mind.seat] not in ("draw", "lobby", "council"):
        return None
    is_draw_turn = game.waiting[mind.seat] == "draw"
    if not _first_this_round(mind, "draw" if is_draw_turn else "policy"):
        return None
    for offer in game.offers:
        if offer.by == mind.seat:
            return Thought(Withdraw(offer.to, offer.id), mind.memory) if is_draw_turn else None
    if mind.random.random() < 0.25 + 0.15 * mind.traits.dealing and (idea := dealing.propose(mind)):
        return Thought(idea, mind.memory, remark(Occasion.OFFER, mind.random, idea.to))
    return None


def _first_this_round(mind: Mind, deed: str) -> bool:
    is_first = mind.memory.get(deed) != mind.game.round
    mind.memory[deed] = mind.game.round
    return is_first
