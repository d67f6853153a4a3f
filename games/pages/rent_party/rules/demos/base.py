"""What the demos share: a table that is never saved, and the replaying of steps on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from markupsafe import Markup

from accounts.errors import UserError
from games.amounts import read_amount
from games.errors import Invalid, as_user_error
from games.models import Table
from games.pages.context import PageRequest, RenderContext
from games.pages.table_info import SeatInfo, TableInfo
from games.rulesets.base import Move, RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.moves import Roll
from games.rulesets.rent_party.state import State
from games.table import play
from games.table.engine import How, TableEngine
from games.table.state import TableState
from games.table.terms import Mode, Terms
from games.table.view import seen, view

ADA, BEN, CLEO = range(3)
PLAYERS = (("Ada", "fox"), ("Ben", "duck"), ("Cleo", "teapot"))
MOST_STEPS = 30


class LoadedDice(FastChance):
    """Fair, except for the roll that a demo has lined up."""

    next_roll: tuple[int, int] | None = None

    def dice(self) -> tuple[int, int]:
        roll, self.next_roll = self.next_roll, None
        return roll or super().dice()


@dataclass(frozen=True)
class Choice:
    label: Phrase
    act: Callable[..., None]
    is_main: bool = False
    takes_amount: bool = False
    """Its step is written `name-AMOUNT`, and `act` is given the amount."""


class Demo(ABC):
    key: ClassVar[str]
    title: ClassVar[Phrase]
    players: ClassVar[int] = len(PLAYERS)
    preset: ClassVar[str] = "official"

    def __init__(self, seed: int) -> None:
        self.seed, self.dice = seed, LoadedDice(seed)
        rules = RENT_PARTY.choose_rules(self.preset, {}, over_days=False)
        self.game: State = RENT_PARTY.blank(rules, self.players)
        state = TableState.blank(self.players)
        self.engine = TableEngine(
            RENT_PARTY, Terms(), state, self.game, chance=self.dice, now=timezone.now()
        )
        self.steps: list[str] = []
        play.start(self.engine)
        self.set_up()
        self._told = len(self.engine.entries)

    def set_up(self) -> None:  # noqa: B027
        """Lay out whatever differs from a new game."""

    @abstractmethod
    def choices(self) -> dict[str, Choice]:
        """What the reader can do now, by the name of its step."""

    @abstractmethod
    def lesson(self) -> Phrase:
        """What to make of things as they stand."""

    @abstractmethod
    def picture(self, context: RenderContext) -> Markup: ...

    def play(self, seat: int, move: Move) -> None:
        happened = RENT_PARTY.decide(self.game, seat, move, self.dice)
        self.engine.begin_entry(How.HAND, seat)
        self.engine.record(happened)

    def land(self, seat: int, space: int) -> None:
        """Give a seat the turn, and a roll that ends on that space."""
        facts.TurnBegan(seat, self.game.round).apply(self.game)
        self.game.at[seat], self.dice.next_roll = space - 3, (1, 2)
        self.play(seat, Roll())

    def replay(self, query: QueryDict) -> UserError | None:
        """Take the steps in an address, as far as they go."""
        steps = query.get("steps", "").split(".", MOST_STEPS)
        try:
            for step in filter(None, steps):
                self._take(step, query.get("amount", ""))
        except RuleViolation as refusal:
            return as_user_error(refusal)
        except Invalid as invalid:
            return invalid
        return None

    def _take(self, step: str, typed: str) -> None:
        name, _dash, written = step.partition("-")
        choice = self.choices().get(name)
        if choice is None or len(self.steps) >= MOST_STEPS:
            raise Invalid(gettext("This demo can’t take that step. Carry on, or start over."))
        told = len(self.engine.entries)
        if choice.takes_amount:
            if not (written or typed.strip()):
                raise Invalid(gettext("Enter a bid, or pass."), "amount")
            amount = read_amount(written or typed, "amount")
            try:
                choice.act(amount)
            except RuleViolation as refusal:
                raise Invalid(as_user_error(refusal).message, "amount") from refusal
            name = f"{name}-{amount}"
        else:
            choice.act()
        self.steps.append(name)
        self._told = told

    def render(self, query: QueryDict | None = None, refusal: UserError | None = None) -> Markup:
        entries = list(enumerate(self.engine.entries))[self._told :]
        latest = {number: seen(RENT_PARTY, entry, ADA) for number, entry in reversed(entries)}
        context = RenderContext(
            table=TableInfo.of(
                Table(game=RENT_PARTY.key, preset=self.preset, rules="{}", mode=Mode.DAYS)
            ),
            seats=[
                SeatInfo(number=number, name=name, token=token)
                for number, (name, token) in enumerate(PLAYERS[: self.players])
            ],
            view=view(self.engine, ADA),
            read_recent=lambda: latest,
            request=PageRequest(typed=query if query and refusal else QueryDict(), refusal=refusal),
        )
        return context.render("rent_party/rules/demo", demo=self, refusal=refusal)
