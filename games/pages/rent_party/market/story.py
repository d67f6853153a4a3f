"""What mattered in a game with markets: between two of them, and over the whole game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.pages.recap.highlight import Moment
from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import LOT_OF, SPACES
from games.rulesets.rent_party.sentences.names import lot_name
from games.rulesets.rent_party.view import View
from games.table.view import Seen

HEADLINES = 3
OWN_WEIGHT = 2
"""To a player, what happened to them counts this many times."""
BIG_RENT = 150
TURNING_RENTS = 2
TURNING_DEALS = 3


class Rent(NamedTuple):
    amount: int
    payer: int
    owner: int
    at: int


def rent_in(fact: Fact) -> Rent | None:
    match fact:
        case facts.Paid(int(payer), int(owner), amount, "rent", int(at)):
            return Rent(amount, payer, owner, at)
    return None


def _has_market(happened: Sequence[Fact]) -> bool:
    return any(isinstance(fact, facts.MarketOpened | facts.MarketClosed) for fact in happened)


def headlines(game: View, happened: Sequence[Fact], me: int) -> list[Phrase]:
    """The biggest rents and building sprees. At least one line is the reader's own."""
    if not game.rules.market_days:
        return []
    rents: Counter[tuple[int, int]] = Counter()
    spent: Counter[int] = Counter()
    built: Counter[int] = Counter()
    for fact in happened:
        if rent := rent_in(fact):
            rents[rent.payer, rent.owner] += rent.amount
        elif isinstance(fact, facts.Built):
            spent[fact.seat] += fact.price
            built[fact.seat] += 1
    # Building only promises rent, so it counts for half.
    weighed = [
        *((amount, seats, _paid(amount, *seats, me)) for seats, amount in rents.items()),
        *((spent[seat] // 2, (seat,), _built(count, seat, me)) for seat, count in built.items()),
    ]
    weighed.sort(key=lambda it: it[0] * (OWN_WEIGHT if me in it[1] else 1), reverse=True)
    own = [sentence for _weight, seats, sentence in weighed if me in seats]
    own += _lesser_news(happened, me)
    if not any(me in seats for seats in rents):
        own.append(_("You paid no rent, and got none."))
    told = [sentence for _weight, _seats, sentence in weighed[:HEADLINES]]
    if own[0] not in told:
        del told[HEADLINES - 1 :]
    return [*told, *(sentence for sentence in own if sentence not in told)][:HEADLINES]


def _lesser_news(happened: Sequence[Fact], me: int) -> Iterator[Phrase]:
    """A sale is among them, because it has had its reveal."""
    salary = 0
    for fact in happened:
        match fact:
            case facts.LotSold(sale) if sale.seat == me:
                yield _("You won {lot}.", lot=lot_name(sale.lot))
            case facts.LotSold(sale) if me in sale.payments:
                amount, lot = sale.payments[me], lot_name(sale.lot)
                yield _("You got {amount} for your part of {lot}.", amount=amount, lot=lot)
            case facts.Bought(seat=seat, space=at) | facts.LotWon(seat, at) if seat == me:
                yield _("You bought {deed}.", deed=SPACES[at].name)
            case facts.Paid(payee=payee, reason="salary" | "start_bonus") if payee == me:
                salary += fact.amount
    if salary:
        yield _("You got {amount} in salary.", amount=salary)


def _paid(amount: int, payer: int, owner: int, me: int) -> Phrase:
    if payer == me:
        return _("You paid {amount} in rent to {owner}.", amount=amount, owner=Who(owner))
    if owner == me:
        return _("You got {amount} in rent from {payer}.", amount=amount, payer=Who(payer))
    return _("{payer} paid {amount} to {owner}.", payer=Who(payer), amount=amount, owner=Who(owner))


def _built(count: int, seat: int, me: int) -> Phrase:
    if seat == me:
        return ngettext("You put up {count} building.", "You put up {count} buildings.", count)
    return ngettext(
        "{who} put up {count} building.", "{who} put up {count} buildings.", count, who=Who(seat)
    )


def turning_points(moves: Mapping[int, Seen]) -> list[Moment]:
    """The sales and trades whose deeds went on to earn most, and the biggest rents."""
    if not any(_has_market(seen.facts) for seen in moves.values()):
        return []
    rents = [
        (move, rent) for move, seen in moves.items() for rent in map(rent_in, seen.facts) if rent
    ]
    deals = sorted(_deals(moves, rents), key=lambda deal: deal[0], reverse=True)
    best_of_move: dict[int, Moment] = {}
    for _takings, moment in [deal for deal in deals if deal[0] >= BIG_RENT] or deals[:1]:
        best_of_move.setdefault(moment.move, moment)
    big = [(move, rent) for move, rent in rents if rent.amount >= BIG_RENT]
    biggest = sorted(big, key=lambda it: it[1].amount, reverse=True)[:TURNING_RENTS]
    chosen = [*best_of_move.values()][:TURNING_DEALS] + [_big_rent(*it) for it in biggest]
    return sorted(chosen, key=lambda moment: moment.move)


def _deals(
    moves: Mapping[int, Seen], rents: Sequence[tuple[int, Rent]]
) -> Iterator[tuple[int, Moment]]:
    """Each with the rent that its lot then took for its new owner."""

    def takings(after: int, seat: int, lot: int) -> int:
        later = (rent for move, rent in rents if move > after and rent.owner == seat)
        return sum(rent.amount for rent in later if LOT_OF.get(rent.at) == lot)

    for move, seen in moves.items():
        for seat, lot, title in (deal for fact in seen.facts for deal in _deals_in(fact)):
            took = takings(move, seat, lot)
            story = _("It went on to take {amount} in rent.", amount=took)
            yield took, Moment(move, title, story if took else _("Nobody ever paid rent there."))


def _deals_in(fact: Fact) -> Iterator[tuple[int, int, Phrase]]:
    match fact:
        case facts.LotSold(sale):
            name, lot = Who(sale.seat), lot_name(sale.lot)
            title = _("{name} wins {lot} for {price}", name=name, lot=lot, price=sale.price)
            yield sale.seat, sale.lot, title
        case facts.Traded(by=by, to=to, terms=terms):
            for seat, gets in (by, terms.take), (to, terms.give):
                for at in sorted({LOT_OF[deed] for deed in gets.deeds if deed in LOT_OF}):
                    yield seat, at, _("{name} trades for {lot}", name=Who(seat), lot=lot_name(at))


def _big_rent(move: int, rent: Rent) -> Moment:
    return Moment(
        move,
        _("{name} collects {amount}", name=Who(rent.owner), amount=rent.amount),
        _("{name} landed on {deed}.", name=Who(rent.payer), deed=SPACES[rent.at].name),
    )
