"""Judging deals, and thinking them up."""

from collections.abc import Iterator, Sequence
from math import ceil

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cards import PROPERTIES
from games.rulesets.landlords.cpu.lobbying import interest
from games.rulesets.landlords.cpu.mind import Mind
from games.rulesets.landlords.cpu.worth import (
    AVERAGE_BASE,
    CARD_WORTH,
    cash_worth,
    collections_left,
    home_worth,
)
from games.rulesets.landlords.moves import Offer
from games.rulesets.landlords.promises import at_truce, free_rent, spent_on, votes_owed
from games.rulesets.landlords.rents import income
from games.rulesets.landlords.rules import PRICE
from games.rulesets.landlords.state import holdings
from games.rulesets.landlords.vetting import after_deal

HARM_A_ROUND = 2.5
"""What one player's issues and actions tend to cost all their rivals together."""
SWAY_A_VOTE = 0.12
"""How far one vote moves the chance that a policy passes."""


def merit(mind: Mind, other: int, clauses: Sequence[c.Clause]) -> float:
    """Above 0 for a deal that it would take."""
    mine, theirs = gain(mind, mind.seat, other, clauses), gain(mind, other, mind.seat, clauses)
    return mine - mind.envy * max(theirs, -mine) / 2 - (0.5 - 0.4 * mind.traits.dealing)


def gain(mind: Mind, seat: int, other: int, clauses: Sequence[c.Clause]) -> float:
    """What a deal is worth to one party. A promise that it may not collect on counts for less."""
    game = mind.game
    means = max(0, income(game, other) - _owed_by(mind, other)) * collections_left(game) / 2
    if any(isinstance(it, c.Give) and it.by == other and it.properties for it in clauses):
        means /= 2
    total = credit = cash = 0.0
    for clause in clauses:
        sign = -1 if clause.by == seat else 1
        if isinstance(clause, c.Give):
            cash += sign * clause.rent
            homes = sum(home_worth(game, home, seat) for home in clause.properties)
            total += sign * (homes + CARD_WORTH * len(clause.cards))
        elif isinstance(clause, c.PayLater | c.PayIf) and sign > 0:
            # The other side may know more about the vote, or be about to swing it.
            credit += clause.amount * (1 if isinstance(clause, c.PayLater) else 0.3)
        else:
            total += _promise_worth(mind, seat, clause)
    return total + min(credit, means) + _cash_gain(mind, seat, int(cash))


def propose(mind: Mind) -> Offer | None:
    """The best deal for itself among those that the other side should like too."""
    other = mind.random.choice(mind.rivals)
    merits = {
        clauses: merit(mind, other, clauses)
        for clauses in _ideas(mind, other)
        if _is_possible(mind, other, clauses) and gain(mind, other, mind.seat, clauses) >= 1
    }
    best = max(merits, key=lambda clauses: merits[clauses], default=None)
    return Offer(other, best) if best and merits[best] > 0 else None


def sweetened(mind: Mind, other: int, clauses: Sequence[c.Clause]) -> Offer | None:
    """The same deal, with the rent that would make it worth taking to follow at the collection."""
    extra = ceil(-merit(mind, other, clauses)) + 1
    debts = [it for it in clauses if isinstance(it, c.PayLater) and it.by == other]
    debt = c.PayLater(other, extra + sum(it.amount for it in debts), mind.game.round)
    counter = (*(clause for clause in clauses if clause not in debts), debt)
    fair = extra <= PRICE and merit(mind, other, counter) > 0
    has_words = any(isinstance(clause, c.Word) for clause in clauses)
    if fair and not has_words and _is_possible(mind, other, counter):
        return Offer(other, counter)
    return None


def _ideas(mind: Mind, other: int) -> Iterator[tuple[c.Clause, ...]]:
    game, seat = mind.game, mind.seat
    if not at_truce(game, seat, other):
        yield c.Truce(seat, 2), c.Truce(other, 2)
    if seat not in game.drawn and (short := -free_rent(game, seat) % PRICE):
        for fee in range(1, short + 3):
            yield c.Give(other, short), c.PayLater(seat, short + fee, game.round)
    if game.policy and (wish := interest(mind, seat)):
        side: c.Side = "yay" if wish > 0 else "nay"
        for fee in range(1, 5):
            yield c.LobbyFor(other, side, 2), c.PayLater(seat, fee, game.round)
    for mine in holdings(game, seat)[-3:] if mind.skill.buys else []:
        for theirs in holdings(game, other)[-3:]:
            if PROPERTIES[mine] != PROPERTIES[theirs]:
                yield c.Give(seat, 0, (mine,)), c.Give(other, 0, (theirs,))


def _promise_worth(mind: Mind, seat: int, clause: c.Promised) -> float:
    game, bound = mind.game, clause.by == seat
    left = collections_left(game)
    match clause:
        case c.PayLater(amount=amount):
            return -amount
        case c.PayIf(amount=amount):
            return -0.8 * amount
        case c.Share(property=home, rounds=rounds, percent=percent):
            rent = home_worth(game, home, clause.by) / left
            return (
                int(rent * percent / 100 + bound * 0.9) * min(rounds, left) * (-1 if bound else 1)
            )
        case c.LobbyFor(side=side, amount=amount):
            amount = max(0, amount - spent_on(game, clause.by, side) - votes_owed(game, clause.by))
            sway = min(0.5, SWAY_A_VOTE * amount) * interest(mind, seat)
            return (sway if side == "yay" else -sway) - bound * amount * cash_worth(game)
        case c.NoBid(property=home):
            return -max(1, home_worth(game, home, seat) - PRICE) / 3 if bound else 0
        case c.Truce(rounds=rounds):
            if not bound and at_truce(game, clause.by, seat):
                return 0
            harm = HARM_A_ROUND * min(rounds, left)
            if len(mind.rivals) == 1:  # Its issues would have to go on its own properties.
                return -harm if bound else harm
            return -0.2 * harm / len(mind.rivals) if bound else harm / len(mind.rivals)
    # It cannot read words, so it expects to lose the stake.
    return -clause.stake


def _cash_gain(mind: Mind, seat: int, change: int) -> float:
    """Rent that makes up the price of a property this round, or no longer does, counts extra."""
    game, rent = mind.game, free_rent(mind.game, seat)
    if seat in game.drawn:
        return change * min(1.3, cash_worth(game))
    purchases = min(1, (rent + change) // PRICE - rent // PRICE)
    worth_buying = AVERAGE_BASE * collections_left(game) > PRICE
    return change + purchases * AVERAGE_BASE * worth_buying


def _owed_by(mind: Mind, seat: int) -> float:
    debts = [it.clause for it in mind.game.promises if it.clause.by == seat]
    owed = sum(debt.amount for debt in debts if isinstance(debt, c.PayLater | c.PayIf))
    return owed / collections_left(mind.game)


def _is_possible(mind: Mind, other: int, clauses: Sequence[c.Clause]) -> bool:
    try:
        after_deal(mind.game, (mind.seat, other), clauses)
    except RuleViolation:
        return False
    return True
