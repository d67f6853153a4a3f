"""The best deed and the biggest rent."""

from collections import defaultdict
from collections.abc import Mapping

from games.pages.recap.highlight import Highlight
from games.pages.rent_party.spaces import TILES
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party.facts import DebtIncurred, Paid
from games.rulesets.rent_party.state import Debt
from games.table.view import Seen


def highlights(moves: Mapping[int, Seen]) -> list[Highlight]:
    """The best deed is judged by what was paid, and the biggest rent by what was charged."""
    takings: dict[int, list[tuple[int, int]]] = defaultdict(list)
    charges: list[tuple[int, int, int, int, int]] = []
    for move, seen in moves.items():
        for fact in seen.facts:
            match fact:
                case Paid(int(payer), int(owner), amount, "rent", int(at)):
                    takings[at].append((amount, move))
                    charges.append((amount, move, at, payer, owner))
                case DebtIncurred(Debt(_id, payer, (int(owner),), amount, "rent", int(at))):
                    charges.append((amount, move, at, payer, owner))
    return [
        *([_best_deed(takings)] if takings else []),
        *([_biggest_rent(*max(charges, key=lambda charge: charge[0]))] if charges else []),
    ]


def _best_deed(takings: Mapping[int, list[tuple[int, int]]]) -> Highlight:
    totals = {at: sum(amount for amount, _move in rents) for at, rents in takings.items()}
    at = max(totals, key=totals.__getitem__)
    text = ngettext(
        "{deed} took {total} in rent from one visit.",
        "{deed} took {total} in rent from {count} visits.",
        len(takings[at]),
        deed=TILES[at].space.name,
        total=totals[at],
    )
    return _about(at, _("Best deed"), text, max(takings[at])[1])


def _biggest_rent(amount: int, move: int, at: int, payer: int, owner: int) -> Highlight:
    text = _(
        "{owner} charged {payer} {amount} at {deed}.",
        owner=Who(owner),
        payer=Who(payer),
        amount=amount,
        deed=TILES[at].space.name,
    )
    text = text.to(owner, _("You charged {payer} {amount} at {deed}."))
    text = text.to(payer, _("{owner} charged you {amount} at {deed}."))
    return _about(at, _("Biggest rent"), text, move)


def _about(at: int, title: Phrase, text: Phrase, move: int) -> Highlight:
    return Highlight(title, text, move, ("rent_party", f"art-{at}"), TILES[at].color)
