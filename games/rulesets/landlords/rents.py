"""What each property pays, and why."""

from collections.abc import Sequence
from functools import lru_cache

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


def workings(game: Public, home: str, owner: int, slots: Slots) -> list[tuple[str, int]]:
    """Each card and policy that changes the base rent, and by how much."""
    found = [(card, card_change(card)) for card in game.attached.get(home, ())]
    for policy, change in _changes_for(home, *slots):
        if _applies_now(change, game, home, owner):
            found.append((policy, change.by))
    return found


def rent_of(game: Public, home: str, owner: int, slots: Slots | None = None) -> int:
    rent = PROPERTIES[home].base
    for _source, change in workings(game, home, owner, slots or game.slots):
        rent += change
    return max(0, rent)


def income(game: Public, seat: int, slots: Slots | None = None) -> int:
    return sum(rent_of(game, home, seat, slots) for home in holdings(game, seat))


def slots_with(game: Public, policy: str) -> Slots:
    return [*game.slots[1:], policy]


def swing(game: Public, policy: str, seat: int) -> int:
    """What enacting a policy would do to a seat's collection, counting the one it pushes out."""
    return income(game, seat, slots_with(game, policy)) - income(game, seat)


@lru_cache(maxsize=4096)
def _changes_for(home: str, *slots: str | None) -> list[tuple[str, Change]]:
    """The policies' changes that name this design of property."""
    design = PROPERTIES[home]
    return [
        (policy, change)
        for policy in filter(None, slots)
        for change in POLICIES[policy].changes
        if change.kind in (None, design.kind)
        and (change.base_at_least or 0) <= design.base <= (change.base_at_most or design.base)
    ]


def _applies_now(change: Change, game: Public, home: str, owner: int) -> bool:
    if change.has_issue is not None and change.has_issue != bool(issues_on(game, home)):
        return False
    if change.owner_has is None:
        return True
    owners = list(game.owners.values())
    extreme = max if change.owner_has == "most" else min
    return owners.count(owner) == extreme(owners.count(seat) for seat in still_in(game))
