"""The plans of standing orders that a player can choose from."""

from dataclasses import dataclass

from games.actions import orders
from games.actions.access import TableAccess
from games.rulesets.orders import BY_HAND
from games.translating import spoken

SAME_AGAIN = "same_again"


@dataclass(frozen=True)
class PlanChoice:
    key: str
    title: str
    summary: str
    is_chosen: bool
    was_last: bool


@dataclass(frozen=True)
class Plans:
    choices: list[PlanChoice]
    last_own: list[str]
    """The sentences of the player's last game's orders, if those were no plan."""


def plans(access: TableAccess) -> Plans | None:
    table, seat, book = access.table, access.seat, access.table.order_book
    if not (book and seat):
        return None
    last = None if seat.orders_state else orders.remembered(seat, table)
    chosen = book.plan_of(seat.orders_state.orders) if seat.orders_state else None
    last_plan = book.plan_of(last) if last else BY_HAND
    choices = [
        PlanChoice(
            key,
            spoken(plan.title),
            spoken(plan.summary),
            is_chosen=key == chosen,
            was_last=bool(last) and key == last_plan,
        )
        for key, plan in book.plans.items()
    ]
    own = [] if last_plan else book.sentences(last, table.house_rules)
    return Plans(choices, [spoken(sentence) for sentence in own])


def first_offer(access: TableAccess) -> Plans | None:
    """Until the player has chosen, even to play by hand. A live room keeps them in its menu."""
    undecided = access.seat and not access.seat.orders_state
    return (
        plans(access)
        if undecided and access.table.is_running and not access.table.is_live
        else None
    )
