"""Whatever happens in a game, every page can be drawn, and whoever is asked has a button."""

import random

import pytest
from django.http import QueryDict

from games.actions import play
from games.models import Table
from games.models.sql import seats_at
from games.pages.context import PageRequest
from games.pages.renderer import TableRenderer
from games.pages.sheets import SHEETS
from games.rulesets.base import Forfeit
from games.table.moves import TableMove
from games.table.play import legal
from games.table.terms import Mode
from tests.pages import scenes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("mode", Mode)
def test_random_play_can_always_be_drawn_and_answered(mode, dice):
    chance = random.Random(mode.value)
    dice(*((chance.randint(1, 6), chance.randint(1, 6)) for _ in range(400)))
    game = scenes.crowded(mode=mode, rules={"city_tax_choice": True, "piggy_bank": True})
    game.rig(decks={"lucky": list(range(16)), "mail": list(range(16))})
    renderer = None
    for _ in range(120):
        table = Table.objects.get(pk=game.id)
        renderer, engine = TableRenderer(table, seats_at(table), renderer), table.load_engine()
        for viewer in None, *range(6):
            sheet = chance.choice([*SHEETS, *renderer.game.sheets])
            query = f"sheet={sheet}&at={chance.randrange(40)}&seat=1&to={chance.randrange(6)}"
            dock = renderer.regions(viewer, PageRequest(QueryDict(query)))["dock"]
            assert ('name="decision"' in dock) == (viewer in engine.asks)
        if engine.over:
            break
        seat = chance.choice(list(engine.asks))
        moves = [move for move in legal(engine, seat) if not isinstance(move, TableMove | Forfeit)]
        move = moves[0] if chance.random() < 0.6 else chance.choice(moves)
        play.submit(
            play.MoveRequest(game.id, game.people[seat], [move], decision=game.view(seat).decision)
        )
