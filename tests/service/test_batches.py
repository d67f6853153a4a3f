"""Moves at several tables in one transaction do just what they would have done alone."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client import REGISTRY

from games.actions import play, rebuild
from games.actions.locking import lock_table
from games.errors import Repeated
from games.models import Event, Outage, Seat, Table
from games.rulesets.base import Forfeit, RuleViolation
from games.rulesets.rent_party.moves import Build, Buy, Roll
from notifications.models import Notice
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


def request(game, move, key=""):
    return play.MoveRequest(game.id, game.people[0], [move], game.view(0).decision, key)


def rolls(*games):
    return [request(game, Roll()) for game in games]


def on_its_own_connection(requests):
    try:
        return set(play.submit_batch(requests))
    finally:
        connection.close()


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Table, Seat, Event, Notice)]


def outcome(game):
    table = game.table
    notices = Notice.objects.filter(topic=game.id).order_by("pk")
    return (
        table.version,
        table.awaited,
        table.wake_at,
        game.view().game.at,
        list(table.events.values_list("number", "seat", "how"))[1:],
        [(one.key.partition(":")[2], one.is_open, one.deadline) for one in notices[2:]],
        notices.filter(is_open=True, waiting=True).count(),
    )


@pytest.mark.parametrize("throw", [(4, 6), (2, 4), (5, 5)])
def test_each_table_ends_up_as_it_would_have_alone(dice, later, throw):
    alone, *together = (Game(2) for _ in range(4))
    later(minutes=5, sweep=False)
    dice(*[throw] * 4)
    alone.move(0, "roll")
    played = play.submit_batch(rolls(*together))
    for game in together:
        assert outcome(game) == outcome(alone)
        assert played[game.id].table.snapshot == game.table.snapshot
        assert rebuild.matches_log(game.table)


def test_more_tables_take_no_more_queries(dice):
    def queries(count):
        requests = rolls(*(Game(2) for _ in range(count)))
        dice(*[(4, 6)] * count)
        with CaptureQueriesContext(connection) as made:
            assert len(play.submit_batch(requests)) == count
        return len(made)

    # Beginning, two reads, four writes and the commit.
    assert queries(1) == 8
    assert queries(2) == queries(6)


def test_a_refusal_undoes_even_the_end_of_another_game_and_counts_no_move():
    ending, refused, rolling = Game(2), Game(2), Game(2)
    before, counted = stored(), REGISTRY.get_sample_value("rentparty_move_seconds_count")
    with pytest.raises(RuleViolation):
        play.submit_batch([request(ending, Forfeit()), request(refused, Buy()), *rolls(rolling)])
    assert stored() == before
    assert len(play.submit_batch(rolls(refused, rolling))) == 2
    assert REGISTRY.get_sample_value("rentparty_move_seconds_count") == counted + 2


def test_a_repeated_key_fails_the_batch():
    game, other = Game(2), Game(2)
    game.rig(owners={1: 0, 3: 0}, houses={3: 1})
    build = request(game, Build(1), key="tap")
    assert play.submit_batch([build])
    before = stored()
    with pytest.raises(Repeated):
        play.submit_batch([build, *rolls(other)])
    assert stored() == before


def test_a_table_in_a_batch_is_given_its_downtime_back(later):
    alone, together, other = Game(2), Game(2), Game(2)
    later(hours=5, sweep=False)
    Outage.objects.create(start=timezone.now() - timedelta(hours=2), end=timezone.now())
    for game in alone, together:
        game.rig(owners={1: 0, 3: 0})
    deadline = together.view().deadline
    play.submit(request(alone, Build(1)))
    play.submit_batch([request(together, Build(1)), *rolls(other)])
    assert together.view().deadline == deadline + timedelta(hours=2)
    assert together.table.version == alone.table.version


def test_a_locked_table_is_left_out_or_waited_for():
    """SQLite has one lock for all."""
    held, free = Game(2), Game(2)
    with ThreadPoolExecutor(1) as thread:
        requests = rolls(held, free)
        with lock_table(held.id):
            played = thread.submit(on_its_own_connection, requests)
            if connection.features.has_select_for_update:
                assert played.result(20) == {free.id}
    assert (held.table.version > 1) == (held.id in played.result())
    assert free.id in played.result()


@pytest.mark.parametrize("row", ["a nudge", "a seat"])
def test_a_batch_gives_up_on_a_row_that_is_held(dice, row):
    """The seat is written while a game's last move is played, before the shared writes."""
    held, free = Game(2), Game(2)
    dice((4, 6), (4, 6))
    with ThreadPoolExecutor(1) as thread:
        requests = [request(held, Roll() if row == "a nudge" else Forfeit()), *rolls(free)]
        with transaction.atomic():
            if row == "a nudge":
                Notice.objects.filter(topic=held.id).update(title="Held")
            else:
                Seat.objects.filter(table=held.id).update(seen_version=1)
            played = thread.submit(on_its_own_connection, requests)
            if connection.features.has_select_for_update:
                with pytest.raises(OperationalError, match="lock timeout"):
                    played.result(20)
    assert (free.table.version > 1) == (played.exception() is None)
