"""The moves open to a seat, and the one played for a seat that is not there."""

from collections.abc import Iterator

from games.rulesets.base import Forfeit, Move, RuleViolation
from games.rulesets.landlords import actions, auction, council, deals, hands, jury, market
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.asks import waiting
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.clauses import SIDES, Truce
from games.rulesets.landlords.policies import is_unopposed
from games.rulesets.landlords.promises import free_rent, promised_side, votes_owed
from games.rulesets.landlords.rents import rent_of
from games.rulesets.landlords.rules import PRICE
from games.rulesets.landlords.state import Public, State, clockwise, rivals, still_in
from games.rulesets.landlords.vetting import MOST_PROMISES
from games.rulesets.offers import Accept, Reject, Withdraw


def legal(state: State, seat: int) -> list[Move]:
    if state.phase == "over" or seat not in still_in(state):
        return []
    moves = list[Move](answers(state, seat))
    for promise in jury.to_judge(state, seat):
        moves += [m.Verdict(promise.id, kept) for kept in (True, False, None)]
    for card in dict.fromkeys(state.hands[seat]):
        if card in ACTIONS:
            moves += actions.ways_to_play(state, seat, card)
    moves += [m.CallVote(promise.id) for promise in jury.callable_by(state, seat)]
    return [*moves, *_dealing(state, seat), Forfeit()]


def safe_move(state: State, seat: int) -> Move:
    match waiting(state)[seat]:
        case "draw":
            for card in hands.issues_to_play(state, seat, state.hands[seat]):
                return m.PlayIssue(card, safe_target(state, seat, card))
            return m.EndTurn()
        case "buy":
            return m.SendToAuction()
        case "council":
            return council.least_answer(state, seat)
        case "verdict":
            return m.Verdict(jury.to_judge(state, seat)[0].id)
        case "lobby" if (side := promised_side(state, seat)) and (owed := votes_owed(state, seat)):
            return m.Lobby(side, owed)
    return m.Pass()


def safe_target(game: Public, seat: int, card: str) -> str:
    """The richest rival's best property that the card allows; failing that, one's own worst."""
    order = clockwise(game, seat)

    def rank(home: str) -> tuple[int, ...]:
        owner = game.owners[home]
        rent = rent_of(game, home, owner)
        return (0, -rent) if owner == seat else (1, game.rent[owner], -order.index(owner), rent)

    return max(hands.issue_targets(game, seat, card), key=rank)


def answers(state: State, seat: int) -> Iterator[m.Answer]:
    asked = waiting(state).get(seat)
    match asked:
        case "draw" if market.why_not_turn_over(state, seat) is None:
            yield m.TurnOver()
        case "buy":
            yield from [m.Buy()] if free_rent(state, seat) >= PRICE else []
            yield m.SendToAuction()
        case "bid":
            yield from (m.Bid(auction.lowest_bid(state)), m.Pass())
        case "lobby":
            promised, owed = promised_side(state, seat), votes_owed(state, seat)
            sides = [promised] if promised else SIDES
            yield from (m.Lobby(side, owed or 1) for side in sides if state.rent[seat])
            yield from [] if owed else [m.Pass()]
        case "council":
            yield council.least_answer(state, seat)
    if asked in ("draw", "buy"):
        issues = dict.fromkeys(hands.issues_to_play(state, seat, state.hands[seat]))
        for card in issues:
            yield from (m.PlayIssue(card, it) for it in hands.issue_targets(state, seat, card))
        if asked == "draw" and not issues:
            yield m.EndTurn()
            yield from [m.EndTurn(stay=True)] if _could_stay(state, seat) else []


def _could_stay(state: State, seat: int) -> bool:
    """Whether a later vote would pass over a seat that has cards to play at it."""
    is_to_come = not (state.rules.one_visit or is_unopposed(state))
    return is_to_come and free_rent(state, seat) <= 0 and hands.holds_an_action(state, seat)


def _dealing(state: State, seat: int) -> Iterator[Move]:
    for offer in state.offers:
        if offer.by == seat:
            yield Withdraw(offer.to, offer.id)
        elif offer.to == seat:
            try:
                deals.check_acceptable(state, offer)
            except RuleViolation:
                pass
            else:
                yield Accept(offer.by, offer.id)
            yield Reject(offer.by, offer.id)
    if len(state.promises) < MOST_PROMISES:
        yield from (m.Offer(rival, (Truce(seat, 1),)) for rival in rivals(state, seat))
