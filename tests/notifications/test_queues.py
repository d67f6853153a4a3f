import threading

import pytest
from django.core.cache import cache

from notifications import queues
from rentparty.celery import app


@pytest.fixture(autouse=True)
def asleep():
    cache.clear()
    yield
    cache.clear()


def test_a_queue_that_nobody_reads_gets_one_message_not_a_pile(monkeypatch):
    published = []
    monkeypatch.setattr(app, "send_task", lambda *task, **options: published.append(options))
    for _ in range(100):
        queues.wake("mail")
    assert [options["queue"] for options in published] == ["mail"]
    queues.note_awake("mail")
    queues.wake("mail")
    assert len(published) == 2


def test_a_broker_that_hangs_and_then_fails_holds_up_no_move(monkeypatch, caplog):
    moves_are_done = threading.Event()

    def hang(*task, **options):
        assert moves_are_done.wait(10)
        raise ConnectionError

    monkeypatch.setattr(app, "send_task", hang)
    for _ in range(100):
        queues.wake_planner()
    [waking] = (thread for thread in threading.enumerate() if thread.name == "wake-planner")
    moves_are_done.set()
    waking.join()
    assert "waits for the next beat: ConnectionError" in caplog.text
