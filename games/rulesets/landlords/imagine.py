"""A whole state that fits a view, with everything secret made up."""

from collections import Counter

from msgspec.structs import replace

from games.rulesets.chance import Chance
from games.rulesets.landlords.cards import LAND_TAX, PILE, POLICIES, PROPERTIES
from games.rulesets.landlords.clauses import Truce
from games.rulesets.landlords.rules import TAX_PLACES
from games.rulesets.landlords.state import NO_ANSWER, Sealed, State, public_part, still_in
from games.rulesets.landlords.view import View


def imagine(view: View, chance: Chance) -> State:
    in_play = {*view.owners, *view.lots, *view.next_lots, *view.turned.values()}
    reserve = chance.shuffled([home for home in PROPERTIES if home not in in_play])
    face_up = [card for cards in [*view.attached.values(), *view.shields] for card in cards]
    pile = chance.shuffled(list((Counter(PILE) - Counter(view.hand + face_up)).elements()))
    hands = [
        view.hand.copy() if seat == view.viewer else _take(pile, size)
        for seat, size in enumerate(view.hand_sizes)
    ]
    aside = [_take(reserve, 0 if view.rules.turn_order else count) for count in view.face_down]
    return State(
        **public_part(view),
        hands=hands,
        aside=aside,
        reserve=reserve,
        pile=pile,
        policy_deck=_policy_deck(view, chance),
        sealed=_sealed(view),
        offers=[replace(it, clauses=it.clauses or (Truce(it.by, 1),)) for it in view.offers],
        offers_made=max((offer.id for offer in view.offers), default=0),
    )


def _take(cards: list[str], count: int) -> list[str]:
    return [cards.pop() for _card in range(count)]


def _policy_deck(view: View, chance: Chance) -> list[str]:
    seen = {*view.slots, *view.dead_policies, view.policy}
    deck = chance.shuffled([it for it in POLICIES if it not in seen and it != LAND_TAX])
    if LAND_TAX not in seen:
        next_round = view.round + (view.phase != "draw")
        places = [place - next_round for place in TAX_PLACES if place >= next_round]
        deck.insert(
            0 if view.tax_defeats or not places else places[chance.below(len(places))], LAND_TAX
        )
    return deck


def _sealed(view: View) -> dict[int, Sealed]:
    if view.rules.turn_order:
        return {}
    answers = {seat: NO_ANSWER for seat in still_in(view) if seat in view.passed}
    if view.viewer is not None and view.own_answer:
        answers[view.viewer] = view.own_answer
    return answers
