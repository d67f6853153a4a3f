"""The vote and the auctions of a round over days: secret bids and pledges, opened together."""

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import auction, policies
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import PROPERTIES
from games.rulesets.landlords.moves import Seal
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import free_rent, may_bid, promised_side, votes_owed
from games.rulesets.landlords.sentences.names import SIDE_NAMES
from games.rulesets.landlords.state import NO_ANSWER, Public, Sealed, clockwise, still_in
from games.rulesets.phrase import phrase as _


def awaited(game: Public) -> list[int]:
    if game.phase != "policy" or not (game.lots or policies.is_voting(game)):
        return []
    return [
        seat
        for seat in still_in(game)
        if seat not in game.passed
        and seat not in game.drawing
        and (seat not in game.excused or has_a_choice(game, seat))
    ]


def has_a_choice(game: Public, seat: int) -> bool:
    """Cards aside. A bid of 0 takes no cash."""
    can_pledge = policies.is_voting(game) and free_rent(game, seat) > 0
    return can_pledge or any(may_bid(game, seat, home) for home in game.lots)


def least_answer(game: Public, seat: int) -> Seal:
    return Seal({}, promised_side(game, seat), votes_owed(game, seat))


def seal(play: Play, seat: int, move: Seal) -> None:
    _check(play.state, seat, move)
    maxima = tuple((home, move.maxima[home]) for home in play.state.lots if home in move.maxima)
    answer = Sealed(maxima, move.side if move.pledge else None, move.pledge)
    play.emit(f.AnswerSealed(seat, answer))


def as_it_counts(game: Public, seat: int, answer: Sealed) -> Sealed:
    """An answer brought into line with the deals made since it was sealed.

    Deals never look at a sealed answer, so that no refusal can give one away.
    """
    side, pledge = answer.side, answer.pledge
    if promised := promised_side(game, seat):
        side, pledge = promised, max(votes_owed(game, seat), pledge if side == promised else 0)
    pledge = min(pledge, game.rent[seat])
    left, maxima = game.rent[seat] - pledge, {}
    for home, maximum in answer.maxima:
        if may_bid(game, seat, home):
            maxima[home] = min(maximum, left)
            left -= maxima[home]
    return Sealed(tuple(maxima.items()), side, pledge)


def open_answers(play: Play) -> None:
    state = play.state
    answers = {
        seat: as_it_counts(state, seat, state.sealed.get(seat, NO_ANSWER))
        for seat in still_in(state)
    }
    for home, turner in list(state.lots.items()):
        bids = [
            (seat, maximum)
            for seat in clockwise(state, turner)
            for lot, maximum in answers[seat].maxima
            if lot == home
        ]
        auction.close(play, _result(home, bids))
    for seat, answer in answers.items():
        if answer.side and answer.pledge:
            policies.lobby(play, seat, answer.side, answer.pledge)


def _result(home: str, bids: list[tuple[int, int]]) -> f.LotClosed:
    if not bids:
        return f.LotClosed(home)
    ranked = sorted(bids, key=lambda bid: -bid[1])
    winner, highest = ranked[0]
    price = min(highest, ranked[1][1] + 1) if len(ranked) > 1 else 0
    return f.LotClosed(home, winner, price, tuple(ranked))


def _check(game: Public, seat: int, move: Seal) -> None:
    for home in move.maxima:
        if home not in game.lots:
            raise RuleViolation(_("That property is not up for auction."))
        if not may_bid(game, seat, home):
            raise RuleViolation(_("You promised not to bid on {home}.", home=PROPERTIES[home].name))
    amounts = {**move.maxima, "pledge": move.pledge}
    if min(amounts.values()) < 0:
        raise RuleViolation(_("A bid or a pledge cannot be below 0."))
    if move.pledge and not policies.is_voting(game):
        raise RuleViolation(_("There is no vote this round: the Land Tax passes without one."))
    if move.pledge and move.side is None:
        raise RuleViolation(_("Say whether your pledge is for Yay or for Nay."), field="pledge")
    side, owed = promised_side(game, seat), votes_owed(game, seat)
    if side and (move.side != side or move.pledge < owed):
        raise RuleViolation(
            _(
                "You promised to lobby {side} with at least {owed}.",
                side=SIDE_NAMES[side],
                owed=owed,
            ),
            field="pledge",
        )
    if sum(amounts.values()) > game.rent[seat]:
        largest = max(amounts, key=amounts.__getitem__)
        raise RuleViolation(
            _(
                "Your bids and pledge together must fit in your {cash} in cash.",
                cash=game.rent[seat],
            ),
            field=largest,
        )
