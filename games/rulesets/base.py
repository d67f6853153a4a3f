"""What a game offers a table. The table sees nothing else of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct, structs

from games.rulesets.chance import Chance
from games.rulesets.cpu.cast import Traits
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.talk import Remark
from games.rulesets.news import Reporter
from games.rulesets.phrase import Phrase

if TYPE_CHECKING:
    from games.rulesets.orders import AnyOrderBook

RulesT = TypeVar("RulesT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)
ViewT = TypeVar("ViewT", bound=Struct)


class RuleViolation(Exception):
    """Why something cannot be done, in words for a player. Nothing was changed."""

    def __init__(self, reason: Phrase, code: str = "illegal", field: str = "") -> None:
        """`field` names the typed amount that is at fault, as the move's form does."""
        super().__init__(reason, code, field)
        self.reason = reason
        self.code = code
        self.field = field

    def __str__(self) -> str:
        return self.reason.render()


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag_field="move", gc=False):
    """Something that a seat asks to do. Each subclass gives its name as its `tag`."""

    answers_ask: ClassVar[bool] = False
    """Whether the move settles an `Ask`, and so has to name it."""
    is_trade: ClassVar[bool] = False
    """Whether it could offer or accept one, or name a price that other players would get."""

    def needs_note(self) -> bool:
        """Whether it means nothing without typed words, which the table keeps out of the log."""
        return False


class Forfeit(Move, frozen=True, tag="forfeit"):
    """Every game can be left."""


class Fact(Struct, frozen=True, tag_field="fact"):
    """Something that happened. It holds seats and numbers, never a name or typed text.

    Facts are stored for good: a tag or a field, once released, keeps its meaning.
    """


class Timing(StrEnum):
    """The kind of clock that an ask runs on."""

    TURN = "turn"
    """A decision of one's own turn. They share one clock, and missing it is a strike."""
    CLOSING = "closing"
    """Only ending the turn is left."""
    SEALED = "sealed"
    """One secret answer from each of several seats."""
    MARKET = "market"
    """One secret answer from every seat, between turns. Missing it is a strike."""
    OPEN = "open"
    """Open bidding, whose clock starts again with each bid."""
    OFF_TURN = "off_turn"
    """Something that a seat must settle during another's turn."""
    ROUND = "round"
    """A seat's part in a turn that all share. Its decisions with one `beat` share a clock."""

    @property
    def is_secret(self) -> bool:
        """Whether several seats answer at once, each unseen by the others."""
        return self in (Timing.SEALED, Timing.MARKET)


class Ask(Struct, frozen=True):
    """An open decision. A seat has one at most."""

    seat: int
    id: int
    """Never reused for this seat, and unchanged by others' bids, building or trading.

    The seats in one open auction share it.
    """
    kind: str
    """The game's own word for it, such as "roll"."""
    timing: Timing
    turn: int
    """Counts the turns of the game, and rises when one ends. A market is a turn of its own."""
    beat: int = 0
    """Changes when the clock of an unchanged ask should start again, as after an open bid."""
    linger: bool = False
    """For CLOSING: the seat has just played, and could well want to do something more."""
    last_chance: bool = False
    """For ROUND: missing it is a strike, unless the seat has made a move in this turn."""
    stretch: float = 1
    """How many times the room's usual length its clock runs for."""


class Proposal(Struct, frozen=True):
    """An open offer from one seat to another. It never holds up play."""

    id: int
    by: int
    to: int


class TradeSide(Struct, frozen=True):
    """What a trade would mean for one of its two parties, in the game's own money."""

    seat: int
    worth: int
    """All that it has beforehand, less what it owes."""
    loss: int
    """How far that falls, with everything at its plain value."""
    premiums: dict[str, int]
    """For each thing that it gets, how much more than that a keen player might pay."""
    promised: int = 0
    """If the trade promises it anything, all that it is then owed. Leaving would lose it."""


class Bulletin(Struct, frozen=True):
    """A market or the result, for a nudge that is about nothing else."""

    title: Phrase
    paragraphs: list[list[Phrase]]


class Preset(Struct, frozen=True):
    title: Phrase
    summary: Phrase
    rules: Mapping[str, Any]
    strict: bool = False
    """Clocks are compulsory, with no overnight grace, standing orders or stand-ins."""
    keeps_seats: bool = False
    """Unless the room chooses otherwise, the last strike brings a stand-in and not a forfeit."""
    starting_plan: str | None = None
    """The plan of standing orders that every seat starts on, over days."""
    for_seats: Mapping[int, Mapping[str, Any]] = {}
    """By the number of seats, numbers that take the place of some in `rules`."""
    days_only: bool = False
    """It is not offered for a live game, in which it would change nothing."""

    @property
    def seat_keys(self) -> set[str]:
        """The rules that depend on the number of seats."""
        return {key for numbers in self.for_seats.values() for key in numbers}

    def seated(self, rules: RulesT, seats: int) -> RulesT:
        return structs.replace(rules, **self.for_seats.get(seats, {}))


class RuleOption(Struct, frozen=True):
    """A house rule as a form shows it: a switch, or a number if it has `bounds`."""

    key: str
    title: Phrase
    summary: Phrase
    bounds: tuple[int, int] | None = None
    unit: Literal["bucks", "rounds", "minutes"] | None = None
    """What the number counts. A room over days enters minutes as days."""
    matters: Literal["always", "live", "days"] = "always"


Memory: TypeAlias = dict[str, int]
"""The little that a CPU keeps from one thought to the next."""


class Situation(Struct, Generic[ViewT], frozen=True):
    """All that a CPU knows when it thinks."""

    seat: int
    view: ViewT
    ask: Ask | None
    legal: list[Move]
    traits: Traits
    level: Level
    seed: int
    """For its own whims and guesses. It has nothing to do with the table's dice."""
    memory: Memory
    makes_offers: bool = True


class Thought(Struct, frozen=True):
    move: Move | None
    """None only for a seat that is not awaited."""
    memory: Memory
    remark: Remark | None = None


class Quote(Struct, frozen=True):
    """A CPU's answer to "What would you take for it?"."""

    offer: Move | None
    """One that the asker could make now, and that it would accept. None if it won't sell."""
    words: Phrase


Player: TypeAlias = Callable[[Any, int], Move]
"""Plays one seat through one simulated game: from the state and its seat, its next move."""


class Ruleset(ABC, Generic[RulesT, StateT, ViewT]):
    """A game's rules.

    Every method that returns facts has already applied them to `state`, and changes it in no
    other way. One that raises `RuleViolation` has changed nothing and drawn nothing from `chance`.
    A `viewer` is a seat, or None for the public.
    """

    key: ClassVar[str]
    title: ClassVar[Phrase]
    summary: ClassVar[Phrase]
    score_name: ClassVar[Phrase]
    """What decides the game."""
    reporter: ClassVar[Reporter] = Reporter()
    shares_turns: ClassVar[bool] = False
    """Everyone plays in every turn, on ROUND clocks, and a wholly missed turn is a strike."""
    seat_counts: ClassVar[range]
    presets: ClassVar[Mapping[str, Preset]]
    options: ClassVar[Sequence[RuleOption]]
    move_types: ClassVar[Sequence[type[Move]]]
    fact_types: ClassVar[Sequence[type[Fact]]]
    yardsticks: ClassVar[Mapping[str, Callable[[], Player]]] = {}
    """Fixed players to measure the CPUs against. They never sit at a table."""
    order_book: ClassVar["AnyOrderBook | None"] = None
    """Its standing orders, if it has any."""
    usual_rounds: ClassVar[int] = 20
    """A game that ends sooner pays only that share of its coins."""
    rules_type: type[RulesT]
    state_type: type[StateT]

    # Setting up

    @abstractmethod
    def choose_rules(self, preset: str, changes: Mapping[str, Any], over_days: bool) -> RulesT:
        """A preset with house rules on top. Refuses what is unknown or out of bounds."""

    def plain_rules(self, over_days: bool) -> RulesT:
        """The first preset has no house rules."""
        return self.choose_rules(next(iter(self.presets)), {}, over_days)

    @abstractmethod
    def blank(self, rules: RulesT, seats: int) -> StateT:
        """The state before any fact."""

    @abstractmethod
    def begin(self, state: StateT, chance: Chance) -> list[Fact]:
        """Shuffle and deal. Seats are already in playing order."""

    # Playing

    @abstractmethod
    def decide(self, state: StateT, seat: int, move: Move, chance: Chance) -> list[Fact]:
        """Play a move, or refuse it."""

    @abstractmethod
    def apply(self, state: StateT, fact: Fact) -> None:
        """Change the state by one fact, using no rule."""

    @abstractmethod
    def asks(self, state: StateT) -> list[Ask]:
        """The open decisions: at least one until the game is over, and then none."""

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> list[Move]:
        """Moves that would be accepted, answers first, with one example where amounts are free."""

    @abstractmethod
    def safe_move(self, state: StateT, seat: int) -> Move:
        """The next move to play for a seat that is asked something and is not there."""

    # What the table can impose

    @abstractmethod
    def remove(self, state: StateT, seats: Sequence[int], chance: Chance) -> list[Fact]:
        """Forfeit these seats together. At least one other seat is still in."""

    @abstractmethod
    def settle(self, state: StateT) -> list[Fact]:
        """End the game now, on the scores as they stand."""

    def minute_limit(self, state: StateT) -> int | None:
        """How long the game may last, pauses aside."""
        return None

    def call_last_round(self, state: StateT) -> list[Fact]:
        """Time is up: the game ends with this round."""
        return []

    def raise_stakes(self, state: StateT) -> list[Fact]:
        """Open bidding has dragged on: from now on it takes bigger steps."""
        return []

    # Reading

    @abstractmethod
    def still_in(self, state: StateT) -> list[int]: ...

    @abstractmethod
    def winners(self, state: StateT) -> list[int]:
        """Empty while the game goes on."""

    @abstractmethod
    def scores(self, game: StateT | ViewT) -> Sequence[int]:
        """By seat. They are no secret."""

    def uncounted(self, view: ViewT) -> int | None:
        """A seat that has to decide something without being told its score."""
        return None

    @abstractmethod
    def proposals(self, state: StateT) -> list[Proposal]: ...

    def weigh_trade(self, view: ViewT, seat: int, move: Move) -> Sequence[TradeSide]:
        """The sides of a legal move that `is_trade`, the offer's maker first."""
        return ()

    def sale_losses(self, fact: Fact) -> Mapping[int, int]:
        """By seat, the loss on a sale between players that took no offer, as at a market."""
        return {}

    def binding_offers(self, state: StateT) -> list[int]:
        """The accepted offers whose note is a promise that stands. The whole table may read it."""
        return []

    @abstractmethod
    def view(self, state: StateT, viewer: int | None) -> ViewT:
        """All that the viewer may know of the state, sharing nothing mutable with it."""

    @abstractmethod
    def reveal(self, fact: Fact, viewer: int | None) -> Fact | None:
        """The fact as the viewer may know it. Shows nothing unless told to."""

    @abstractmethod
    def position(self, view: ViewT) -> dict[str, Any]:
        """A view in the API's form."""

    def offer_terms(self, view: ViewT) -> Mapping[int, dict[str, Any]]:
        """By id, the terms that a view shows of open offers, named as in the offer's move."""
        return {}

    @abstractmethod
    def tell(self, fact: Fact) -> Phrase | None:
        """A revealed fact as a sentence, with a version for each seat in it, or None."""

    @abstractmethod
    def prompt(self, view: ViewT, seat: int) -> Phrase:
        """What is asked of a seat, in a line, from the public view."""

    def bulletin(self, view: ViewT, reader: int | None) -> Bulletin | None:
        """The result if the game is over, else the open market, else what came of the last one.

        The view is the public's.
        """
        return None

    def rent_collected(self, fact: Fact) -> tuple[int, int] | None:
        """The seat and the amount, if the fact is such a payment. A profile keeps the biggest."""
        return None

    def disclose(self, fact: Fact) -> Mapping[str, Any]:
        """What anyone needs of a secret fact, once the game is over, to check the draws."""
        return {}

    def needs_secrets(self, ask: Ask) -> bool:
        """Whether answering takes more than the public view, so that no emailed link can do it."""
        return True

    def one_tap(self, state: StateT, seat: int) -> tuple[Phrase, Move] | None:
        """An answer that needs no thought, and its label, for a notification's button."""
        return None

    # CPU players

    def awaited(self, state: StateT) -> list[int]:
        """The seats that have something to answer: an offer first, then an ask."""
        offered = [proposal.to for proposal in self.proposals(state)]
        return offered + [ask.seat for ask in self.asks(state)]

    @abstractmethod
    def imagine(self, view: ViewT, chance: Chance) -> StateT:
        """A state that gives this view, with whatever the view hides made up by chance."""

    @abstractmethod
    def think(self, situation: Situation[ViewT]) -> Thought:
        """A CPU's next move: pure, legal, and one of finitely many before its seat has answered."""

    def quote(self, situation: Situation[ViewT], asker: int, draft: Move) -> Quote | None:
        """A CPU's terms for what a draft offer asks of it. They owe nothing to its secrets."""
        return None

    @abstractmethod
    def explain(self, reason: str, values: Mapping[str, int]) -> Phrase:
        """The reason in one of this game's remarks, as a sentence."""

    # Simulations

    @abstractmethod
    def progress(self, state: StateT) -> tuple[int, int]:
        """The round, and how many turns have begun."""

    def statistics(self, state: StateT) -> Mapping[str, float]:
        """The game's own figures on a simulated game that has stopped. They are averaged."""
        return {}


AnyRuleset = Ruleset[Any, Any, Any]
