"""Games with a true log, played at random from a fixed seed."""

import json
from random import Random

from games.actions import lobby
from games.actions.access import get_access
from games.actions.locking import lock_table
from games.models import Table
from games.models.sql import seats_at
from games.pages.recap.record import record
from games.rulesets.base import Forfeit
from games.table import codec, flow, play
from games.table.engine import How
from games.table.facts import Ending
from tests.support.people import client_for
from tests.support.tables import Game, open_lobby


class Played(Game):
    def __init__(self, people=3, seed="recap", **room):
        table = open_lobby(people, **room)
        Table.objects.filter(pk=table.pk).update(seed=seed)
        for seat in seats_at(table):
            table.seats.filter(pk=seat.pk).update(nonce=f"nonce {seat.number}")
        self._start(table, seed)

    @classmethod
    def started(cls, table):
        """From a lobby as it stands."""
        game = cls.__new__(cls)
        game._start(table, "recap")
        return game

    def _start(self, table, seed):
        self.id = lobby.start(table.pk, table.host).pk
        self.people = [seat.person for seat in seats_at(table)]
        self.url = table.get_absolute_url()
        self.random = Random(seed)

    def play(self, moves):
        """Under one lock, to be quick. One move in five need not answer anything."""
        with lock_table(self.id) as locked:
            engine = locked.engine
            while not engine.over and len(engine.entries) < moves:
                ask = self.random.choice([*engine.asks.values()])
                legal = [
                    it for it in engine.ruleset.legal(engine.game, ask.seat) if it != Forfeit()
                ]
                answers = [move for move in legal if move.answers_ask]
                choices = answers if answers and self.random.random() < 0.8 else legal
                play.move(engine, ask.seat, self.random.choice(choices), play.decision_id(ask))
        return self

    def finish(self):
        with lock_table(self.id) as locked:
            if not locked.engine.over:
                locked.engine.begin_entry(How.TABLE)
                locked.engine.call_off(Ending.VOTE)
                flow.advance(locked.engine)
        return self

    def get(self, path, seat=0, **headers):
        return client_for(self.people[seat]).get(self.url + path, headers=headers)

    def regions(self, move, seat=0):
        return self.get(f"replay/{move}/", seat, accept="application/json").json()["regions"]

    def record(self, seat=0):
        """Without the test client, which cannot run beside a browser."""
        return json.loads(codec.encode(record(get_access(self.id, self.people[seat].pk))))


def facts_of(record, name):
    return [(move, it) for move in record["moves"] for it in move["facts"] if it["fact"] == name]
