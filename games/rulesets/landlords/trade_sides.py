"""What each side of a deal stands to lose, for a table that refuses lopsided ones."""

from collections.abc import Iterator, Sequence

from games.rulesets.base import Move, TradeSide
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cpu.worth import CARD_WORTH, collections_left, home_worth
from games.rulesets.landlords.moves import Offer
from games.rulesets.landlords.state import Public, holdings
from games.rulesets.landlords.view import View
from games.rulesets.offers import Accept

FOR_A_FAVOR = 5
"""What a truce, a bid withheld or a promise in words may cost."""


def weigh_trade(view: View, seat: int, move: Move) -> list[TradeSide]:
    if isinstance(move, Offer):
        return [_side(view, party, move.clauses) for party in (seat, move.to)]
    if isinstance(move, Accept):
        for offer in view.offers:
            if (offer.by, offer.to) == (move.by, seat) and offer.clauses:
                return [_side(view, party, offer.clauses) for party in (move.by, seat)]
    return []


def _side(game: Public, seat: int, clauses: Sequence[c.Clause]) -> TradeSide:
    gives = [clause for clause in clauses if clause.by == seat]
    gets = [clause for clause in clauses if clause.by != seat]
    owed = _value(game, [promise.clause for promise in game.promises if promise.to == seat])
    owes = _value(game, [promise.clause for promise in game.promises if promise.clause.by == seat])
    promised = _value(game, [clause for clause in gets if not isinstance(clause, c.Give)])
    homes = sum(home_worth(game, home, seat) for home in holdings(game, seat))
    # Two friends could throw a wager, so no side counts on winning one.
    at_risk = sum(clause.stake for clause in clauses if isinstance(clause, c.Word))
    at_risk += sum(clause.amount for clause in clauses if isinstance(clause, c.PayIf)) // 2
    return TradeSide(
        seat,
        worth=round(game.rent[seat] + homes + owed - owes),
        loss=round(_value(game, gives) - _value(game, gets) + at_risk),
        premiums=dict(_premiums(game, seat, gives, gets)),
        promised=round(promised and promised + owed),
    )


def _value(game: Public, clauses: Sequence[c.Clause]) -> float:
    total, left = 0.0, collections_left(game)
    for clause in clauses:
        match clause:
            case c.Give(by, rent, properties, cards):
                total += rent + CARD_WORTH * len(cards)
                total += sum(home_worth(game, home, by) for home in properties)
            case c.PayLater(amount=amount):
                total += amount
            case c.PayIf(amount=amount):
                total += amount / 2
            case c.Share(by, home, rounds, percent):
                total += home_worth(game, home, by) * min(1, rounds / left) * percent / 100
    return total


def _premiums(
    game: Public, seat: int, gives: Sequence[c.Clause], gets: Sequence[c.Clause]
) -> Iterator[tuple[str, int]]:
    """Whatever is not a property can be bought anew in each round."""
    for clause in gets:
        match clause:
            case c.Give(rent=rent, properties=properties, cards=cards):
                yield from ((home, round(home_worth(game, home, seat))) for home in properties)
                yield f"cards {game.round}", CARD_WORTH * len(cards)
                # Cash in hand can buy a property, so it is worth borrowing, or selling cheaply.
                if any(isinstance(own, c.Give) and own.properties for own in gives):
                    yield f"sale {game.round}", rent
                elif any(isinstance(own, c.PayLater | c.Share) for own in gives):
                    yield f"loan {game.round}", rent // 2
            case c.LobbyFor(by, amount=amount):
                yield f"lobby {by} {game.round}", 2 * amount
            case c.Truce() | c.NoBid() | c.Word():
                yield f"favor {game.round}", FOR_A_FAVOR
