import hashlib
import hmac
import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from accounts import lifecycle
from games.actions import play, rebuild
from games.models import Event, Table
from games.table.play import legal
from notifications import outbox
from notifications.models import Notice
from tests.support.people import client_for, data_of, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db

QUERIES = 6


def step(game):
    """Plays the first legal move, and gives the number of queries that it took."""
    engine = game.table.load_engine()
    seat = next(iter(engine.asks))
    move, decision = legal(engine, seat)[0], game.view(seat).decision
    with CaptureQueriesContext(connection) as queries:
        play.submit(
            play.MoveRequest(game.id, game.people[seat], [move], decision=decision, key="key")
        )
    return len([query for query in queries if "SAVEPOINT" not in query["sql"]])


def verify(*arguments):
    out = StringIO()
    call_command("verify", *arguments, stdout=out, stderr=out)
    return out.getvalue()


def test_a_move_costs_a_fixed_number_of_queries_however_long_the_game():
    game = Game(4, rules={"starting_bucks": 10_000})
    costs = [step(game) for _ in range(250)]
    assert max(costs[:50]) == max(costs[-50:]) == max(costs) == QUERIES
    assert "1 tables match" in verify()


def test_verify_finds_a_wrong_snapshot_and_can_rebuild_it():
    game = Game()
    game.rig(cash={0: 1501})
    with pytest.raises(CommandError, match="1 of 1"):
        verify()
    verify("--repair")
    assert game.view().game.cash[0] == 1500


@pytest.mark.parametrize("number", [1, 2, 3])
def test_verify_finds_a_missing_event(number, dice):
    game = Game()
    dice((4, 6))
    game.move(0, "roll")
    Event.objects.filter(number=number).delete()
    with pytest.raises(rebuild.BrokenLog, match=f"event {number} "):
        rebuild.replay(game.table)


def test_a_move_and_its_nudge_are_stored_together_or_not_at_all(monkeypatch, dice):
    game = Game()
    before = list(Table.objects.values()), Event.objects.count()
    dice((4, 6))
    notice = outbox._notice
    monkeypatch.setattr(
        outbox, "_notice", lambda nudge, now: notice(replace(nudge, path=None), now)
    )
    with pytest.raises(IntegrityError):
        game.move(0, "roll")
    assert (list(Table.objects.values()), Event.objects.count()) == before


def test_the_dice_can_be_recomputed_as_the_docs_say():
    game = Game(2)
    assert game.table.revealed_seed is None
    shown = game.table.seed_hash
    game.move(0, "roll")
    game.move(1, "forfeit")
    seed = game.table.revealed_seed
    assert hashlib.sha256(seed.encode()).hexdigest() == shown
    nonces = ",".join(game.table.seats.order_by("pk").values_list("nonce", flat=True))
    draws_before = 1 + 15 + 15  # The seats, and two decks.
    digest = hmac.digest(seed.encode(), f"{nonces}:{draws_before}".encode(), "sha256")
    first, second = divmod(int.from_bytes(digest) % 36, 6)
    assert json.loads(Event.objects.get(number=2).facts)[0]["dice"] == [first + 1, second + 1]


def test_deleting_an_account_forfeits_and_leaves_the_others_a_readable_game():
    leaver = make_person("Zebedee")
    game = Game([leaver, make_person("Ada"), make_person("Ben")])
    seat = game.people.index(leaver)
    game.move(seat, "offer", to=(seat + 1) % 3, give={"cash": 1})
    game.move(seat, "pause", note="Zebedee is away")
    assert data_of(leaver)["games"][0]["seat"] == seat
    lifecycle.erase(leaver)
    assert seat not in game.view().still_in
    page = client_for(game.people[(seat + 1) % 3]).get(game.url).text
    assert f"Former player {seat + 1}" in page
    stored = [list(model.objects.values()) for model in (Table, Event, Notice)]
    assert "Zebedee" not in page + str(stored)
    assert "1 tables match" in verify()
