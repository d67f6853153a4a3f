from games.models.sql import seats_at
from tests.api.client import ApiClient
from tests.support.tables import Game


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

    def shown(self):
        """The gist of what the API shows its host."""
        answer = ApiClient(self.table.host).get(f"tables/{self.id}").json()
        return {key: answer[key] for key in ("id", "status", "strikes", "position", "offers")}
