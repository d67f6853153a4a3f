"""What the API takes and gives. Validation and the OpenAPI document both come from these."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta, Struct

from games.rulesets.cpu.levels import Level
from games.rulesets.registry import DEFAULT_GAME
from games.table.engine import How
from games.table.state import Hold, Pause, Reason, Status, Vote
from games.table.terms import LastStrike, Mode
from notifications.repeats import Outcome

Word = Annotated[str, Meta(max_length=300)]


class Body(Struct, forbid_unknown_fields=True):
    pass


class TableOptions(Body):
    game: Word = DEFAULT_GAME
    mode: Literal["days", "live"] = "days"
    turn_hours: Literal[8, 12, 24, 48] | None = None
    preset: Word = "official"
    rules: dict[Word, bool | int | None] = {}
    grace: bool = False
    orders: bool = True
    start_at_players: int | None = None
    weekends_off: bool = False
    weekend_zone: Word = ""
    """Giving one turns weekends off. The default is your own."""
    fair_trades: bool = False
    seat_links: bool = True
    last_strike: LastStrike | None = None
    title: Word = ""


class NewTable(TableOptions):
    token: Word = ""
    color: Word = ""
    nonce: Word = ""


class Join(Body):
    code: Word
    watch: bool = False
    token: Word = ""
    color: Word = ""
    nonce: Word = ""


class LobbyChange(Body):
    start_at_players: int | None


class GoAway(Body):
    until: Word
    """In ISO 8601. With no zone it is in yours, and a date alone is that day's morning."""


class Away(Struct):
    until: datetime | None


class NewCpu(Body):
    character: Word = ""
    level: Level = Level.NORMAL


class MoveExtras(Struct):
    """What may stand beside a move's own arguments."""

    decision: Word | None = None
    note: str = ""


class Player(Struct):
    seat: int
    name: str
    token: str
    color: str
    nonce: str
    level: str | None
    """A CPU's. Its `token` is its character."""


class Invited(Struct):
    id: int
    name: str
    status: str
    """held, released or declined."""


class OpenOffer(Struct):
    id: int
    by: int
    to: int
    terms: dict[str, Any] | None
    """Null unless you are one of its two parties."""


class SentReminder(Struct):
    to: int
    by: int
    at: datetime
    again_at: datetime
    outcome: Outcome | None
    """Null unless you sent it, about what is still awaited."""
    goes_at: datetime | None
    """For one that is held."""


class Summary(Struct):
    id: UUID
    code: str | None
    title: str
    game: str
    mode: Mode
    local: bool
    status: Status
    seat: int | None
    version: int
    awaited: bool


class View(Summary):
    preset: str
    rules: dict[str, Any]
    turn_hours: int
    allows_orders: bool
    start_at_players: int | None
    weekend_zone: str | None
    fair_trades: bool
    seat_links: bool
    last_strike: LastStrike
    players: list[Player]
    seed_hash: str
    seed: str | None
    deadline: datetime | None
    strikes: list[int]
    stand_ins: list[int] = []
    offered_seats: list[int] = []
    stand_in_reasons: dict[int, Reason] = {}
    away_until: dict[int, datetime] = {}
    position: dict[str, Any] | None = None
    decision: str | None = None
    moves: list[Any] = []
    vote: Vote | None = None
    pause: Pause | None = None
    hold: Hold | None = None
    invitations: list[Invited] = []
    """In a lobby, those who are invited and have not sat down."""
    offers: list[OpenOffer] = []
    offer_notes: dict[int, str] = {}
    reminders: list[SentReminder] = []


class Tables(Struct):
    tables: list[Summary]
    more: bool


class LoggedMove(Struct):
    number: int
    at: datetime
    seat: int | None
    how: How
    facts: list[Any]
    story: list[str]
    order: str | None


class Events(Struct):
    events: list[LoggedMove]
    more: bool


class Error(Struct):
    error: str
    message: str
