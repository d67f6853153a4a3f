"""A real game among friends, in which a CPU's judgment chooses everybody's moves."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from playwright.sync_api import BrowserContext

from accounts.models import Person
from games.actions.sitting import locked
from games.rulesets.base import Memory
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import situation
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.proposals import propose
from games.rulesets.rent_party.moves import Roll
from games.table import play
from games.table.desk import Desk
from games.table.view import view
from tests.recap.played import Played
from tests.support.people import client_for, make_person

FRIENDS = ["Ada", "Bo", "Priya", "Kwabena", "Zoë", "Mateo"]
MOST_MOVES = 5000


class Evening(Played):
    def __init__(self, players: int, **room: Any) -> None:
        people = [make_person(name) for name in FRIENDS[:players]]
        super().__init__(people, seed="evening", title="Sunday cousins", **room)  # type: ignore[no-untyped-call]
        self.memories: list[Memory] = [{} for _ in people]

    def play_until(self, wanted: Callable[[Desk], object]) -> int:
        """Gives a seat that then has to move, or else a winner's."""
        with locked(self.id) as sitting:
            desk = sitting.desk
            while not wanted(desk):
                assert not desk.over, "The game ended first."
                assert len(desk.entries) < MOST_MOVES, "The game never got there."
                offers = desk.ruleset.proposals(desk.game)
                self._think(desk, offers[0].to if offers else next(iter(desk.asks)))
        return next(iter(desk.asks or view(desk, None).winners))

    def _think(self, desk: Desk, seat: int) -> None:
        whim, memory = self.random.getrandbits(32), self.memories[seat]
        known = situation(desk.ruleset, desk.game, seat, "fenn", Level.NORMAL, whim, memory)
        # A CPU trades at the end of its turn, which the table plays by itself for a person.
        is_rolling = known.ask is not None and Roll() in known.legal
        thought = (is_rolling and propose(Mind(known))) or desk.ruleset.think(known)
        assert thought.move is not None
        self.memories[seat] = thought.memory
        play.move(desk, seat, thought.move, play.decision_id(known.ask) if known.ask else None)


def may(desk: Desk, name: str) -> bool:
    """Whether the first seat that is asked can make a move of that name."""
    moves = (move for seat in list(desk.asks)[:1] for move in play.legal(desk, seat))
    return any(move.__struct_config__.tag == name for move in moves)


def is_busy(desk: Desk) -> bool:
    """Houses stand on the board, and someone is about to roll."""
    return sum(desk.game.houses) >= 10 and may(desk, "roll") and not desk.game.offers


def sign_in(context: BrowserContext, person: Person | None, url: str) -> None:
    context.clear_cookies()
    if person:
        cookie = client_for(person).cookies[settings.SESSION_COOKIE_NAME]
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
