"""Looking ahead: everyone pays and collects average rents, and builds as their cash allows.

It is a fixed amount of arithmetic with no dice in it, so two futures can be compared closely.
"""

from collections.abc import Mapping
from copy import copy
from math import exp, log

from games.rulesets.rent_party.cpu.holdings import Holdings, holdings
from games.rulesets.rent_party.cpu.skill import Skill
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.worth import still_in

STRIDE = 3
"""Rounds in one step of a forecast."""
LONG_GAME = 30
"""With this many rounds to go, a length limit makes no difference yet."""
LAPS_PER_TURN = 0.19
BILLS_PER_TURN = 6
IDLE_DISCOUNT = 0.3
"""A deed outside a set counts for less than its price, unless net worth is to decide the game."""
BUFFER_TURNS = 3
LUCK = 2000
"""The lead in bucks that makes one player about three times as likely to win as another."""


def rounds_left(position: Position) -> int:
    if position.last_round:
        return 1
    limit = position.rules.round_limit
    return LONG_GAME if limit is None else min(LONG_GAME, limit - position.round + 1)


class Outlook:
    """The future of one way that the deeds could be shared out."""

    def __init__(
        self, position: Position, skill: Skill, held: Mapping[int, Holdings] | None = None
    ) -> None:
        self.position, self.skill = position, skill
        self.held = held or {seat: holdings(position, seat) for seat in still_in(position)}

    def after(self, new_owners: Mapping[int, int]) -> "Outlook":
        """With these deeds in these seats' hands."""
        draft = copy(self.position)
        draft.owners = draft.owners.copy()
        for space, seat in new_owners.items():
            draft.owners[space] = seat
        parties = {*new_owners.values(), *(self.position.owners[space] for space in new_owners)}
        held = {
            seat: holdings(draft, seat) if seat in parties else before
            for seat, before in self.held.items()
        }
        return Outlook(draft, self.skill, held)

    def fortunes(self, payments: Mapping[int, float]) -> dict[int, float]:
        """What each seat comes to be worth, if its cash first changes by this much."""
        position, left = self.position, rounds_left(self.position)
        purses = [
            _Purse(held, position.cash[seat] + payments.get(seat, 0))
            for seat, held in self.held.items()
        ]
        wage = position.rules.salary * LAPS_PER_TURN - BILLS_PER_TURN
        rivals, horizon = len(purses) - 1, min(left, self.skill.foresight)
        rents = sum(purse.rent for purse in purses)
        for done in range(0, horizon, STRIDE):
            rounds, before, rents = min(STRIDE, horizon - done), rents, 0.0
            for purse in purses:
                purse.adjust(BUFFER_TURNS * (before - purse.rent))
                rents += purse.rent
            for purse in purses:
                purse.funds += rounds * (wage + purse.rent * rivals - (rents - purse.rent))
        distance = left / LONG_GAME
        return {
            seat: purse.funds
            + purse.invested
            + held.worth
            - held.spare
            + distance * (self.skill.set_sense * held.promise - IDLE_DISCOUNT * held.idle)
            for (seat, held), purse in zip(self.held.items(), purses, strict=True)
        }


def lead(fortunes: Mapping[int, float], seat: int) -> float:
    """How far a seat is ahead of the field, in which the strongest rivals count most."""
    rivals = [fortune for other, fortune in fortunes.items() if other != seat]
    best = max(rivals)
    return fortunes[seat] - best - LUCK * log(sum(exp((each - best) / LUCK) for each in rivals))


class _Purse:
    """One player in the course of a forecast."""

    __slots__ = ("funds", "held", "invested", "paid_in", "rent", "stage")

    def __init__(self, held: Holdings, cash: float) -> None:
        self.held, self.rent, self.funds = held, held.rent, cash + held.spare
        self.invested = self.paid_in = 0.0
        self.stage = 0

    def adjust(self, buffer: float) -> None:
        """Build with what is above the buffer, or sell buildings at half price if short."""
        held = self.held
        while self.funds > buffer and self.stage < len(held.projects):
            project = held.projects[self.stage]
            spent = self.funds - buffer
            if spent >= project.cost - self.paid_in:
                spent = project.cost - self.paid_in
                self.stage, self.paid_in, self.funds = self.stage + 1, 0, self.funds - spent
            else:
                self.paid_in, self.funds = self.paid_in + spent, buffer
            self.invested += spent
            self.rent += project.rent * spent / project.cost
        if self.funds < 0 and (standing := held.built + self.invested) > 1:
            sold = min(standing, -2 * self.funds)
            self.rent -= (self.rent - held.rent + held.built_rent) * sold / standing
            self.invested -= sold
            self.funds += sold / 2
