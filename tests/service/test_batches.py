"""Moves at several tables in one transaction do just what they would have done alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.db import DatabaseError, Error, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client import REGISTRY

from games.actions import batch, play, rebuild
from games.actions.locking import lock_table
from games.models import Event, Outage, Table
from games.rulesets.base import Forfeit
from games.rulesets.rent_party.moves import Build, Buy, Roll
from notifications.models import Notice
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


def action(game, move, seat=0, key=""):
    decision = game.view(seat).decision
    return partial(play.make_move, game.id, game.people[seat], move, decision=decision, key=key)


def rolls(*games):
    return {game.id: action(game, Roll()) for game in games}


def attempt(actions, show=lambda table_id, place: place):
    return batch.attempt(actions, show)


def on_its_own_connection(actions):
    try:
        return set(attempt(actions))
    finally:
        connection.close()


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Table, Event, Notice)]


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


def test_each_table_ends_up_as_it_would_have_alone(dice, later):
    pairs = [(Game(2), Game(2)) for _ in range(3)]
    throws = [(4, 6), (2, 4), (5, 5)]
    later(minutes=5, sweep=False)
    for (alone, _together), throw in zip(pairs, throws, strict=True):
        dice(throw)
        alone.move(0, "roll")

    def roll(game, throw):
        dice(throw)
        return action(game, Roll())()

    actions = {two.id: partial(roll, two, it) for (_, two), it in zip(pairs, throws, strict=True)}
    places = attempt(actions)
    for alone, together in pairs:
        assert outcome(together) == outcome(alone)
        assert places[together.id].table.snapshot == together.table.snapshot
        assert rebuild.matches_log(together.table)


def test_more_tables_take_no_more_queries(dice):
    def queries(count):
        actions = rolls(*(Game(2) for _ in range(count)))
        dice(*[(4, 6)] * count)
        with CaptureQueriesContext(connection) as made:
            assert len(attempt(actions)) == count
        return len(made)

    assert queries(1) == queries(6)


def test_a_refusal_is_left_out():
    good, bad = Game(2), Game(2)
    assert list(attempt(rolls(good) | {bad.id: action(bad, Buy())})) == [good.id]
    assert (good.table.version > 1, bad.table.version) == (True, 1)


def test_a_refusal_after_a_write_leaves_every_table_untouched_and_uncounted():
    good, bad = Game(2), Game(2)
    before, counted = stored(), REGISTRY.get_sample_value("rentparty_move_seconds_count")

    def write_and_be_refused():
        Notice.objects.update(title="Half done")
        action(bad, Buy())()

    assert attempt(rolls(good) | {bad.id: write_and_be_refused}) == {}
    assert stored() == before
    assert len(attempt(rolls(good, bad))) == 2
    assert REGISTRY.get_sample_value("rentparty_move_seconds_count") == counted + 2


def test_a_repeated_key_fails_the_batch(caplog):
    game, other = Game(2), Game(2)
    game.rig(owners={1: 0, 3: 0}, houses={3: 1})
    build = {game.id: action(game, Build(1), key="tap")}
    assert attempt(build)
    before = stored()
    assert attempt(build | rolls(other)) == {}
    assert (stored(), "played singly" in caplog.text) == (before, False)


def test_a_fault_undoes_even_the_end_of_a_game(caplog):
    ending, broken = Game(2), Game(2)
    before = stored()

    def leave_and_break():
        action(ending, Forfeit())()
        raise ZeroDivisionError

    assert attempt({ending.id: leave_and_break} | rolls(broken)) == {}
    assert (stored(), set(ending.table.seats.values_list("outcome"))) == (before, {("",)})
    assert caplog.messages == ["A batch of moves will be played singly: ZeroDivisionError"]


def test_an_action_cannot_lock_twice():
    game = Game(2)
    before, roll = stored(), action(game, Roll())
    assert attempt({game.id: lambda: (roll(), action(game, Forfeit())())}) == {}
    assert stored() == before


def test_a_table_with_something_to_catch_up_on_is_left_out(later):
    due, interrupted = Game(2), Game(2, turn_hours=48)
    later(hours=25, sweep=False)
    Outage.objects.create(start=timezone.now() - timedelta(hours=1), end=timezone.now())
    Table.objects.filter(pk=due.id).update(credited_until=timezone.now())
    failing, free = Game(2), Game(2)
    Table.objects.filter(pk=failing.id).update(failing_since=timezone.now())
    assert list(attempt(rolls(due, interrupted, failing, free))) == [free.id]
    assert [game.table.version for game in (due, interrupted, failing)] == [1, 1, 1]


def test_a_locked_table_is_left_out_or_waited_for():
    """SQLite has one lock for all."""
    held, free = Game(2), Game(2)
    with ThreadPoolExecutor(1) as thread:
        actions = rolls(held, free)
        with lock_table(held.id):
            played = thread.submit(on_its_own_connection, actions)
            if connection.features.has_select_for_update:
                assert played.result(20) == {free.id}
    assert (held.table.version > 1) == (held.id in played.result())
    assert free.id in played.result()


def test_a_batch_gives_up_on_a_row_that_is_held(dice):
    held, free = Game(2), Game(2)
    dice((4, 6), (4, 6))
    with ThreadPoolExecutor(1) as thread:
        actions = rolls(held, free)
        with transaction.atomic():
            Notice.objects.filter(topic=held.id).update(title="Held")
            played = thread.submit(on_its_own_connection, actions)
            if connection.features.has_select_for_update:
                assert played.result(20) == set()
    assert (free.table.version > 1) == (free.id in played.result())


def test_what_is_shown_can_read_what_was_stored():
    games = [Game(2), Game(2)]
    shown = attempt(rolls(*games), lambda table_id, place: place.table.events.count())
    assert shown == {game.id: game.table.version for game in games}


def test_a_failed_write_is_not_hidden_by_whoever_shows_it():
    game = Game(2)
    game.rig(owners={1: 0, 3: 0}, houses={3: 1})
    build = {game.id: action(game, Build(1), key="tap")}

    def show_whatever_happens(table_id, place):
        with suppress(DatabaseError):
            return Event.objects.count()

    assert attempt(build, show_whatever_happens)
    assert attempt(build, show_whatever_happens) == {}
    assert game.view().game.houses[1] == 1


def test_a_committed_move_is_never_offered_for_playing_again():
    game = Game(2)
    with pytest.raises(ZeroDivisionError):
        attempt(rolls(game), lambda table_id, place: 1 / 0)
    assert game.table.version > 1


def test_nor_is_one_whose_fate_is_unknown():
    game = Game(2)

    def lose_the_line(table_id, place):
        connection.connection.close()
        Event.objects.count()

    try:
        with pytest.raises(Error):
            attempt(rolls(game), lose_the_line)
    finally:
        connection.close()
