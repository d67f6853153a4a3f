from games.actions import seat_links
from games.actions.access import get_access
from games.models.sql import seats_at
from tests.api.client import ApiClient
from tests.support.tables import Game

SECRET_KEY = "Made up for the frozen games, so that their links still open."


class StoredGame(Game):
    """A game that is in the database already."""

    def __init__(self, table_id):
        self.id = table_id
        self.url = self.table.get_absolute_url()
        self.people = [seat.person for seat in seats_at(self.table)]

    @property
    def engine(self):
        return self.table.load_engine()

    @property
    def voters(self):
        return self.engine.voters

    @property
    def reader(self):
        """A season's table has no host."""
        return self.table.host or self.people[0]

    def shown(self):
        """The gist of what the API shows its host, and the codes that would take a seat."""
        answer = ApiClient(self.reader).get(f"tables/{self.id}").json()
        access = get_access(self.id, self.reader.pk)
        own = (seat_links.own(self.engine, seat) for seat in access.seats)
        codes = [link.code for link in (*own, *seat_links.to_hand_out(access)) if link]
        gist = {key: answer[key] for key in ("id", "status", "strikes", "position", "offers")}
        return gist | {"seat_links": codes}
