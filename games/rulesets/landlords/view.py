"""What each viewer may know. Nothing is shown unless it is named here, or is in `Public`."""

from typing import Any

import msgspec
from msgspec.structs import replace

from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.asks import Decision, waiting
from games.rulesets.landlords.clauses import HIDDEN, Clause, Give
from games.rulesets.landlords.market import face_down
from games.rulesets.landlords.rents import income, rent_of
from games.rulesets.landlords.state import OpenOffer, Public, Sealed, State, public_part, votes_for


class View(Public, kw_only=True):
    viewer: int | None
    waiting: dict[int, Decision]
    hand: list[str]
    hand_sizes: list[int]
    face_down: list[int]
    """How many properties each seat could still turn over."""
    own_answer: Sealed | None
    offers: list[OpenOffer]


def view(state: State, viewer: int | None) -> View:
    return View(
        **public_part(state),
        viewer=viewer,
        waiting=waiting(state),
        hand=[] if viewer is None else state.hands[viewer].copy(),
        hand_sizes=[len(hand) for hand in state.hands],
        face_down=[len(face_down(state, seat)) for seat in range(len(state.out))],
        own_answer=None if viewer is None else state.sealed.get(viewer),
        offers=[_offer_for(offer, viewer) for offer in state.offers],
    )


_PUBLIC = frozenset(
    {
        f.ActionPlayed,
        f.Armed,
        f.Attached,
        f.BidMade,
        f.BiddingOpened,
        f.Blocked,
        f.Bought,
        f.Dealt,
        f.Detached,
        f.Excused,
        f.FellShort,
        f.GameEnded,
        f.IssuePlayed,
        f.Left,
        f.Lobbied,
        f.LotClosed,
        f.Paid,
        f.Passed,
        f.PolicyDecided,
        f.PolicyTurned,
        f.PromiseEnded,
        f.PromiseStands,
        f.Returned,
        f.RoundBegan,
        f.SentToAuction,
        f.TurnEnded,
        f.TurnOpened,
        f.TurnedOver,
        f.VerdictGiven,
        f.VoteOpened,
        f.WordJudged,
    }
)


def reveal(fact: Fact, viewer: int | None) -> Fact | None:
    if type(fact) in _PUBLIC:
        return fact
    match fact:
        case f.Reshuffled():
            return f.Reshuffled()
        case f.Drew(seat, cards):
            return fact if viewer == seat else f.Drew(seat, (HIDDEN,) * len(cards))
        case f.Stolen(seat, victim):
            return fact if viewer in (seat, victim) else f.Stolen(seat, victim, HIDDEN)
        case f.AnswerSealed(seat):
            return fact if viewer == seat else f.AnswerSealed(seat)
        case f.OfferMade(offer):
            return f.OfferMade(_offer_for(offer, viewer))
        case f.OfferClosed(_, by, to, outcome) if outcome != "lapsed" or viewer in (by, to):
            return fact
        case f.DealStruck(_, by, to, clauses):
            hidden = replace(fact, clauses=tuple(map(_face_down, clauses)))
            return fact if viewer in (by, to) else hidden
    return None


def position(view: View) -> dict[str, Any]:
    seats = range(len(view.out))
    leader, high_bid = view.high_bid or (None, None)
    shown: dict[str, Any] = msgspec.to_builtins(
        {
            "round": view.round,
            "phase": view.phase,
            "turn_order": view.rules.turn_order,
            "one_visit": view.rules.one_visit,
            "rent": view.rent,
            "income": [income(view, seat) for seat in seats],
            "properties": {
                home: {
                    "owner": owner,
                    "cards": view.attached.get(home, ()),
                    "pays": rent_of(view, home, owner),
                }
                for home, owner in view.owners.items()
            },
            "hand": view.hand,
            "hand_sizes": view.hand_sizes,
            "defenses": view.shields,
            "turned": view.turned,
            "lots": view.lots,
            "next_lots": view.next_lots,
            "leader": leader,
            "high_bid": high_bid,
            "passed": view.passed,
            "policies": view.slots,
            "policy": view.policy,
            "yay": votes_for(view, "yay"),
            "nay": votes_for(view, "nay"),
            "tax_defeats": view.tax_defeats,
            "sealed": view.own_answer,
            "promises": view.promises,
            "out": [seat for seat in seats if view.out[seat]],
            "waiting": view.waiting,
            "winners": view.winners,
        },
        str_keys=True,
    )
    return shown


def offer_terms(view: View) -> dict[int, dict[str, Any]]:
    return {offer.id: {"clauses": offer.clauses} for offer in view.offers if offer.clauses}


def _offer_for(offer: OpenOffer, viewer: int | None) -> OpenOffer:
    return offer if viewer in (offer.by, offer.to) else replace(offer, clauses=None)


def _face_down(clause: Clause) -> Clause:
    if isinstance(clause, Give):
        return replace(clause, cards=(HIDDEN,) * len(clause.cards))
    return clause
