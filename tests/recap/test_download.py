import re

import pytest
from django.conf import settings

from games.pages.recap import record
from games.rulesets.chance import commitment
from tests.recap.played import Played, facts_of
from tests.support.people import client_for, make_person

pytestmark = pytest.mark.django_db


def test_the_seed_is_withheld_until_the_end():
    game = Played(seed="a well-kept secret").play(5)
    assert game.get("game.json").status_code == 409
    for path in "game.json", "dice/", "replay/3/", "share/":
        assert "well-kept" not in game.get(path).text
    dice = game.finish().record()["dice"]
    assert (dice["seed"], dice["seed_hash"]) == (game.table.seed, commitment(game.table.seed))
    assert client_for(make_person()).get(f"{game.url}game.json").status_code == 404


def test_it_is_a_file_of_every_move():
    game = Played().play(30).finish()
    response = game.get("game.json", 1)
    assert response["Content-Disposition"].startswith('attachment; filename="rent_party-')
    saved = response.json()
    assert [move["number"] for move in saved["moves"]] == [*range(1, game.table.version + 1)]
    assert (saved["viewer"], saved["winners"]) == (1, game.view().winners)
    assert game.people[0].name in facts_of(saved, "rolled")[0][0]["story"][0]
    assert not facts_of(saved, "deck_shuffled")


def test_every_field_is_documented():
    page = (settings.ASSETS_DIR / "docs" / "replays.md").read_text()
    for shape in record.Record, record.Player, record.Dice, record.Nonce, record.Move:
        assert set(shape.__struct_fields__) <= set(re.findall(r"`(?:\w+\.)?(\w+)`", page))
