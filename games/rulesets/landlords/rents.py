"""What each property pays, and why."""

from collections.abc import Sequence

from games.rulesets.landlords.cards import ACTIONS, ISSUES, POLICIES, PROPERTIES
from games.rulesets.landlords.cards.vocabulary import Change, Improve, Spoil
from games.rulesets.landlords.state import Public, holdings, still_in

Slots = Sequence[str | None]


def card_change(card: str) -> int:
    """What a card does to the rent of the property that it lies on."""
    if card in ISSUES:
        return -ISSUES[card].lowers
    effect = ACTIONS[card].does
    assert isinstance(effect, Improve | Spoil)
    return effect.amount if isinstance(effect, Improve) else -effect.amount


def stays(card: str) -> bool:
    if card in ISSUES:
        return ISSUES[card].stays
    effect = ACTIONS[card].does
    return isinstance(effect, Improve) and effect.stays


def issues_on(game: Public, home: str) -> tuple[str, ...]:
    return tuple(card for card in game.attached.get(home, ()) if card in ISSUES)


def policy_change(game: Public, policy: str, home: str, owner: int) -> int:
    changes = POLICIES[policy].changes
    return sum(change.by for change in changes if _applies(change, game, home, owner))


def workings(game: Public, home: str, owner: int, slots: Slots) -> list[tuple[str, int]]:
    """Each card and policy that changes the base rent, and by how much."""
    cards = [(card, card_change(card)) for card in game.attached.get(home, ())]
    policies = [(policy, policy_change(game, policy, home, owner)) for policy in slots if policy]
    return [(source, change) for source, change in cards + policies if change]


def rent_of(game: Public, home: str, owner: int, slots: Slots | None = None) -> int:
    changes = workings(game, home, owner, game.slots if slots is None else slots)
    return max(0, PROPERTIES[home].base + sum(change for _source, change in changes))


def income(game: Public, seat: int, slots: Slots | None = None) -> int:
    return sum(rent_of(game, home, seat, slots) for home in holdings(game, seat))


def slots_with(game: Public, policy: str) -> Slots:
    return [*game.slots[1:], policy]


def swing(game: Public, policy: str, seat: int) -> int:
    """What enacting a policy would do to a seat's collection, counting the one it pushes out."""
    return income(game, seat, slots_with(game, policy)) - income(game, seat)


def _applies(change: Change, game: Public, home: str, owner: int) -> bool:
    design = PROPERTIES[home]
    if change.kind not in (None, design.kind):
        return False
    if not (change.base_at_least or 0) <= design.base <= (change.base_at_most or design.base):
        return False
    if change.has_issue is not None and change.has_issue != bool(issues_on(game, home)):
        return False
    if change.owner_has is None:
        return True
    owners = list(game.owners.values())
    extreme = max if change.owner_has == "most" else min
    return owners.count(owner) == extreme(owners.count(seat) for seat in still_in(game))
