"""What a stretch of the log meant for one player."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from games.pages.base import Digest, Hop
from games.pages.context import RenderContext
from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import COLOR_SETS, JAIL, SIZE, SPACES
from games.rulesets.rent_party.sentences.names import deed_names, party
from games.rulesets.rent_party.state import Party
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import owns_set


def digest(context: RenderContext, me: int, happened: Sequence[Fact]) -> Digest:
    game: View = context.view.game
    paid: Counter[Party] = Counter()
    received: Counter[Party] = Counter()
    for fact in happened:
        if isinstance(fact, facts.Paid) and fact.payer == me:
            paid[fact.payee] += fact.amount
        elif isinstance(fact, facts.Paid) and fact.payee == me:
            received[fact.payer] += fact.amount
    cash = received.total() - paid.total()
    changes = {gettext("Cash"): cash}
    # City tax is chosen before counting.
    if not (game.pending == "tax" and game.turn == me):
        changes[gettext("Net worth")] = cash + holdings_change(game, me, happened)
    handed = {space for fact in happened for space in _handovers(fact)}
    lines = list(_completed_sets(game, me, handed))
    purchases = [fact for fact in happened if isinstance(fact, facts.Bought | facts.LotWon)]
    if bought := [fact.space for fact in purchases if fact.seat == me]:
        lines.append(_("You bought {deeds}.", deeds=deed_names(bought)))
    if paid:
        sums = [
            _("{amount} to {who}", amount=sum_, who=party(who)) for who, sum_ in paid.most_common()
        ]
        lines.append(_("You paid {sums}.", sums=sums))
    if received:
        sums = [
            _("{amount} from {who}", amount=sum_, who=party(who))
            for who, sum_ in received.most_common()
        ]
        lines.append(_("You got {sums}.", sums=sums))
    return Digest(changes, lines, list(_hops(happened)))


def holdings_change(game: View, me: int, happened: Sequence[Fact]) -> int:
    """What deeds and buildings added to a net worth. It reads backward, from how they stand now."""
    mortgaged, change = game.mortgaged.copy(), 0

    def worth(spaces: Sequence[int]) -> int:
        return sum(SPACES[at].mortgage if mortgaged[at] else SPACES[at].price for at in spaces)

    for fact in reversed(happened):
        match fact:
            case facts.Bought(seat, space) | facts.LotWon(seat, space) if seat == me:
                change += SPACES[space].price
            case facts.Dealt(seat, deeds) | facts.Inherited(seat, _, deeds) if seat == me:
                change += worth(deeds)
            case facts.Built(seat, price=price) if seat == me:
                change += price
            case facts.BuildingsSold(seat, refund=refund) if seat == me:
                change -= 2 * refund
            case facts.Mortgaged(seat, space) | facts.Unmortgaged(seat, space):
                after = worth([space])
                mortgaged[space] = isinstance(fact, facts.Unmortgaged)
                change += after - worth([space]) if seat == me else 0
            case facts.Traded(_, by, to, terms) if me in (by, to):
                gain = worth(terms.take.deeds) - worth(terms.give.deeds)
                change += gain if me == by else -gain
    return change


def _handovers(fact: Fact) -> Sequence[int]:
    """The deeds that a fact gives a new owner."""
    match fact:
        case facts.Bought(space=space) | facts.LotWon(space=space):
            return [space]
        case facts.Inherited(deeds=deeds) | facts.Dealt(deeds=deeds):
            return deeds
        case facts.Traded(terms=terms):
            return terms.give.deeds + terms.take.deeds
    return []


def _completed_sets(game: View, me: int, handed: set[int]) -> Iterator[Phrase]:
    for name, streets in COLOR_SETS.items():
        owner = game.owners[streets[0]]
        if owner is not None and owns_set(game, owner, streets[0]) and handed & set(streets):
            if owner == me:
                yield _("You completed {set}!", set=name)
            else:
                yield _("{who} completed {set}.", who=Who(owner), set=name)


def _hops(happened: Sequence[Fact]) -> Iterator[Hop]:
    stood: dict[int, int] = {}
    for fact in happened:
        match fact:
            case facts.Moved(seat, to, steps):
                start = (to - steps) % SIZE
            case facts.Jailed(seat):
                start, to, steps = stood.get(seat, JAIL), JAIL, 0
            case _:
                continue
        stood[seat] = to
        yield Hop(seat, start, to, steps, _("{who}: {place}", who=Who(seat), place=SPACES[to].name))
