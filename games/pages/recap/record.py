"""A finished game as one viewer may know it, with all that it takes to check the dice.

docs/replays.md describes the format.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from games.actions import history
from games.actions.access import TableAccess
from games.errors import Illegal
from games.rulesets.base import Fact
from games.table import codec
from games.table.engine import Entry, How
from games.table.facts import Restored
from games.table.view import seen, view
from games.translating import spoken

FORMAT = "rentparty-game/1"


class Player(Struct):
    seat: int
    name: str
    token: str


class FormerPlayer(Struct):
    seat: int
    name: str
    last_move: int


class Nonce(Struct):
    seat: int
    nonce: str


class Dice(Struct, omit_defaults=True):
    seed_hash: str
    seed: str
    nonces: list[Nonce]
    draws: int
    later_seeds: list[str] = []
    """One for each time that a seat was put back."""


class Move(Struct, omit_defaults=True):
    number: int
    at: datetime
    seat: int | None
    how: How
    facts: list[Fact]
    story: list[str]
    disclosed: dict[str, Any] = {}


class Record(Struct):
    format: str
    id: UUID
    game: str
    title: str
    mode: str
    preset: str
    rules: Any
    viewer: int | None
    players: list[Player]
    former_players: list[FormerPlayer]
    winners: list[int]
    position: dict[str, Any]
    dice: Dice
    move_count: int
    moves: list[Move]


def record(access: TableAccess) -> Record:
    table, seed = access.table, access.table.revealed_seed
    if not seed:
        raise Illegal(_("The seed stays secret until the game is over. Come back then."))
    engine = table.load_engine()
    end = view(engine, access.viewer)
    joined = sorted(access.seats, key=lambda seat: seat.pk)
    nonces = [Nonce(seat.number, seat.nonce) for seat in joined]
    log = list(history.entries(table, 0, table.version))
    later_seeds = [
        codec.decode_snapshot(table.ruleset, fact.snapshot)[0].seed
        for _number, entry in log
        for fact in entry.facts
        if isinstance(fact, Restored)
    ]
    return Record(
        format=FORMAT,
        id=table.pk,
        game=table.game,
        title=table.title,
        mode=table.mode,
        preset=table.preset,
        rules=table.house_rules,
        viewer=access.viewer,
        players=[Player(seat.number, seat.name, seat.token) for seat in access.seats],
        former_players=[
            FormerPlayer(seat.number, seat.name_at(former.last_move), former.last_move)
            for seat in access.seats
            for former in seat.former_holders
        ],
        winners=end.winners,
        position=table.ruleset.position(end.game),
        dice=Dice(table.seed_hash, seed, nonces, engine.state.draws, later_seeds),
        move_count=table.version,
        moves=[_move(access, *logged) for logged in log],
    )


def _move(access: TableAccess, number: int, entry: Entry) -> Move:
    ruleset = access.table.ruleset
    move = seen(ruleset, entry, access.viewer)
    story = [spoken(sentence, access.names_at(number)) for sentence in move.story]
    disclosed = {key: told for fact in entry.facts for key, told in ruleset.disclose(fact).items()}
    return Move(number, move.at, move.seat, move.how, move.facts, story, disclosed)
