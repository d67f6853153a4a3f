"""A player who has a great deal of everything, and an address for each of their pages."""

from collections.abc import Callable

from accounts import throttle
from accounts.models import Person
from games.actions import sharing
from games.models import Chat, Intervention, Message, Report, Share, Table, Watcher
from games.pages.registry import GAME_PAGES
from games.pages.sheets import SHEETS
from games.rulesets.rent_party.moves import Mortgage
from games.table import reminders
from games.table.engine import TableEngine
from tests.guards.world import World, routes, ticket_of
from tests.recap.played import Played
from tests.support.people import make_person

MOVES, RUNNING, FINISHED, SPECTATORS, MESSAGES, REPORTS = 1000, 50, 10, 20, 1000, 20
FINISHED_MOVES = 400
# Markets stop once every lot is sold, so a Party game is never long.
PARTY_MOVES = 20
# So much money that random players never finish.
RICH = {"starting_bucks": 10_000, "salary": 1000}
_ABOUT = "&at=1&seat=0&to=1"


def _until(game: Played, has_come: Callable[[TableEngine], bool]) -> Played:
    while not has_come(engine := game.table.load_engine()):
        assert not engine.over
        game.play(1)
    return game


def _may_mortgage(engine: TableEngine) -> bool:
    moves = (move for seat in engine.asks for move in engine.ruleset.legal(engine.game, seat))
    return engine.market is None and any(isinstance(move, Mortgage) for move in moves)


class LargeAccount(World):
    """The guards' world, in which the player's games and the long one can grow."""

    def __init__(self) -> None:
        super().__init__(dice=lambda *rolls: None)
        self.person: Person = self.callers["player"].person
        self.friends = [make_person(name) for name in ("Gil", "Hana", "Ivo", "Jo", "Kit")]
        self.scale = 0

    def grow(self, scale: int) -> None:
        more, self.scale = scale - self.scale, scale
        for number in range(RUNNING * more):
            self._game(4, f"running {number}").play(10)
        for number in range(FINISHED * more):
            players = [self.person, self.friends[0], make_person("Lu"), make_person("Max")]
            Played(players, f"finished {number}").play(FINISHED_MOVES).finish()
        long = self._game(6, "long", rules=RICH).play(MOVES * scale)
        self.long = _until(long, lambda engine: bool(reminders.remindable(engine)))
        self.over = self._game(6, "over", rules=RICH).play(MOVES * scale).finish()
        self.party = self._party("party", scale, lambda engine: engine.market is not None)
        self.undoing = self._party("undoing", scale, _may_mortgage)
        # Otherwise each page would tell the whole game as an absence, which has a row of its own.
        for shown in self.long.table, self.over.table:
            shown.seats.update(seen_version=shown.version, left_version=shown.version)
        for person in self.over.people:
            sharing.agree(self.over.id, person)
        self.fans = [make_person(f"Fan {number}") for number in range(SPECTATORS * scale)]
        table = self.long.table
        Watcher.objects.bulk_create(Watcher(table=table, person=fan) for fan in self.fans)
        self._talk(table, MESSAGES * scale)
        for model in Report, Intervention:
            self._repeat(model._base_manager.earliest("pk"), REPORTS * more)
        self._parts |= {
            "/admin/games/table/<pk>": table.pk,
            "/admin/accounts/person/<pk>": self.person.pk,
            "/watch/<key>": table.watch_key,
            "/shared/<key>": Share.objects.get(table=self.over.id).key,
            "<move>": MOVES * scale - 1,
            "<person_id>": self.friends[0].pk,
            "<table_id>": table.pk,
            "<id>": table.pk,
        }
        # The longest first, since "<pk>" is part of several.
        self._parts = dict(sorted(self._parts.items(), key=lambda part: -len(part[0])))

    def pages(self) -> dict[str, str]:
        """Each route of the site, each sheet, and the pages of a finished game."""
        sheets = [*SHEETS, *GAME_PAGES[self.long.table.game].sheets]
        over = ("", "?sheet=recap", "game.json", "replay/<move>/", "share/", "dice/")
        return {
            **{route: self.address(route) for route in routes()},
            "/t/<table_id>/go/<signature>/": ticket_of(self.person, self.game.id),
            **{f"sheet {name}": f"{self.long.url}?sheet={name}{_ABOUT}" for name in sheets},
            **{f"/t/<finished>/{page}": self.address(self.over.url + page) for page in over},
        }

    def _game(self, players: int, seed: str, **room: object) -> Played:
        throttle.reset_all()
        return Played([self.person, *self.friends[: players - 1]], seed, **room)

    def _party(self, seed: str, scale: int, has_come: Callable[[TableEngine], bool]) -> Played:
        game = self._game(6, seed, preset="party", rules=RICH, orders=False)
        return _until(game.play(PARTY_MOVES * scale), has_come)

    def _talk(self, table: Table, count: int) -> None:
        seats = list(table.seats.all())
        Chat.objects.create(table=table, last_number=count)
        Message.objects.bulk_create(
            Message(table=table, number=number, seat=seat, person_id=seat.person_id, text="Deal?")
            for number in range(1, count + 1)
            for seat in [seats[number % len(seats)]]
        )

    def _repeat(self, row: Report | Intervention, times: int) -> None:
        for _ in range(times):
            row.pk, row._state.adding = None, True
            row.save()
