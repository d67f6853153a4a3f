"""Whatever goes wrong with its thinking, a CPU moves once and the game goes on."""

import os
import signal

import pytest
from django.db import connection

from games.actions.cpus import moving, pool, waking
from games.rulesets.base import Thought
from games.rulesets.rent_party import moves
from tests.support.local import MABEL, LocalGame, end_plain_turn, move_cpu
from tests.support.waiting import until

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(db, dice):
    """With Mabel to roll."""
    game = LocalGame(cpus=MABEL)
    game.rig(owners={1: 0})
    end_plain_turn(game, 0, dice)
    dice((4, 6))
    return game


@pytest.fixture
def thinker(game):
    """The process that will think next, already running."""
    other = LocalGame(cpus=MABEL)
    other.move(0, "offer", to=1, give={"cash": 1})
    move_cpu(other)
    return pool.IDLE.queue[-1].running[0]


def has_rolled(game):
    return game.view().game.at[1] == 10


def test_it_waits_for_its_time_and_then_moves_once(game, later):
    moving.move(game.id)
    assert not has_rolled(game)
    later(seconds=2)
    before = game.table.version
    moving.move(game.id)
    moving.move(game.id)
    assert (has_rolled(game), game.table.version) == (True, before + 1)


def test_the_beat_finds_a_move_whose_message_was_lost(game, later, monkeypatch):
    monkeypatch.setattr(waking, "_send", moving.move)
    later(seconds=3)
    waking.wake_late()
    assert has_rolled(game)


def test_a_killed_process_is_replaced(game, thinker, caplog):
    assert thinker.pid != os.getpid()
    thinker.kill()
    until(lambda: not thinker.is_alive())
    move_cpu(game)
    assert has_rolled(game)
    assert "safe move" not in caplog.text


def test_a_process_that_hangs_is_stopped_and_the_safe_move_played(game, thinker, monkeypatch):
    os.kill(thinker.pid, signal.SIGSTOP)
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 0.05)
    move_cpu(game)
    assert has_rolled(game)
    assert not thinker.is_alive()


def test_an_exception_in_the_process_gives_the_safe_move(game, monkeypatch, caplog):
    monkeypatch.setattr(moving, "situation_of", lambda *arguments: "not a situation")
    move_cpu(game)
    assert has_rolled(game)
    assert "AttributeError" in caplog.text


@pytest.mark.parametrize("move", [None, moves.Buy()])
def test_a_move_that_cannot_be_played_gives_the_safe_move(game, monkeypatch, move):
    monkeypatch.setattr(pool, "think", lambda *arguments: Thought(move, {}))
    move_cpu(game)
    assert has_rolled(game)


def test_an_offer_that_cannot_be_thought_about_is_left_alone(monkeypatch):
    game = LocalGame(cpus=MABEL)
    game.move(0, "offer", to=1, give={"cash": 1})
    monkeypatch.setattr(pool, "think", lambda *arguments: 1 / 0)
    move_cpu(game)
    assert game.table.cpu_at is None
    game.move(0, "withdraw", to=1)


def test_it_thinks_with_no_lock_and_drops_a_thought_that_was_overtaken(game, monkeypatch):
    think, depth = pool.think, len(connection.atomic_blocks)

    def slowly(*arguments):
        assert len(connection.atomic_blocks) == depth
        game.move(0, "mortgage", space=1)
        return think(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(pool, "think", slowly)
        move_cpu(game)
    assert not has_rolled(game)
    move_cpu(game)
    assert has_rolled(game)
